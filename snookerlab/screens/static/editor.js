import { Cloth } from "./cloth.js";
import { button } from "./dom.js";
import { Editing } from "./editing.js";
import { area, head, statusLine } from "./frame.js";
import { Tracing } from "./tracing.js";

export function editor(link, root) {
  const cloth = new Cloth(link);
  const editing = new Editing(link, cloth);
  const tracing = new Tracing(link, cloth, root);
  cloth.onDrag((event) => editing.drag(event));
  root.dataset.mode = "setup";
  return [head(link, button("Undo", () => link.ask("undo"))), cloth.node, area("side", editing.panel(tracing)), area("foot", statusLine(link)), tracing.dialog];
}
