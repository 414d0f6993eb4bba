import { Cloth } from "./cloth.js";
import { bar } from "./dom.js";
import { Editing } from "./editing.js";
import { area, head, undoButtons, wordsLine } from "./frame.js";
import { Tracing } from "./tracing.js";

export function editor(link, root) {
  const cloth = new Cloth(link);
  const editing = new Editing(link, cloth);
  const tracing = new Tracing(link, cloth, root);
  cloth.onDrag((event) => editing.drag(event));
  root.dataset.mode = "setup";
  const [words, inFull] = wordsLine(link);
  const history = bar(undoButtons(link, (what) => link.ask(what)));
  return [head(link, history), cloth.node, area("side", editing.panel(tracing)), area("foot", words), tracing.dialog, inFull];
}
