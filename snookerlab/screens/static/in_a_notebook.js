// Carries a screen in a notebook. anywidget takes one module, so this one and all that it imports
// are bundled into widgets/screens.min.js. After a change to any of them, run .ci/bundle.

import { mount } from "./frame.js";
import { Link } from "./link.js";
import { SCREENS } from "./screens.js";

const STOPPED = "Python has stopped, so this screen can do nothing. Run its cell again.";

// JupyterLab takes any key for its own, unless the element that has the focus says otherwise.
function keepKeys(root) {
  const decide = ({ target, key, shiftKey, ctrlKey, metaKey }) => {
    const jupyters = (key === "Enter" && (shiftKey || ctrlKey || metaKey)) || (key === "s" && (ctrlKey || metaKey));
    if (root.contains(target)) target.toggleAttribute("data-lm-suppress-shortcuts", !jupyters);
  };
  window.addEventListener("keydown", decide, true);
  return () => window.removeEventListener("keydown", decide, true);
}

function render({ model, el }) {
  const link = new Link((request) => {
    try {
      model.send(request);
    } catch {
      link.broken(STOPPED);
    }
  });
  link.slowWords = "Waiting for Python. A cell may be running; if the kernel has stopped, run this cell again.";
  const listen = (event, handler) => {
    model.on(event, handler);
    link.cleanups.push(() => model.off(event, handler));
  };
  link.receive(model.get("_opening"));
  link.set({ title: model.get("title") });
  listen("change:title", () => link.set({ title: model.get("title") }));
  listen("msg:custom", (message) => {
    link.mended();
    link.receive(message);
  });
  listen("comm_live_update", () => {
    link.broken(STOPPED);
    link.post("sync"); // it may only have been the connection
  });
  link.cleanups.push(keepKeys(mount(el, link, SCREENS[model.get("_opening").screen])));
  link.post("sync");
  return () => link.close();
}

export default { render };
