// Small helpers. Text always goes in as text nodes, so nothing that a user typed becomes markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child !== null && child !== false));
  return node;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function button(text, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, text);
}

function labelled(text, control) {
  control.setAttribute("aria-label", text);
  return html("label", {}, html("span", {}, text), control);
}

// `choices` maps each value to the text shown for it.
function setChoices(select, choices, value) {
  const key = JSON.stringify(choices);
  if (select.dataset.choices !== key) {
    select.dataset.choices = key;
    select.replaceChildren(...Object.entries(choices).map(([v, t]) => html("option", { value: v }, t)));
  }
  select.value = value;
}

const byName = (names) => Object.fromEntries(names.map((name) => [name, name]));
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function same(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return (a ?? null) === (b ?? null);
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

// `begin(event)` returns {move, end} to take a drag, or nothing to let the event pass.
function onDrag(node, begin) {
  let drag = null;
  node.addEventListener("pointerdown", (event) => {
    if (drag || event.button !== 0) return;
    const handlers = begin(event);
    if (!handlers) return;
    drag = { ...handlers, pointer: event.pointerId };
    node.setPointerCapture(event.pointerId);
    event.preventDefault();
  });
  node.addEventListener("pointermove", (event) => {
    if (drag?.pointer === event.pointerId) drag.move?.(event);
  });
  for (const name of ["pointerup", "pointercancel"]) {
    node.addEventListener(name, (event) => {
      if (drag?.pointer !== event.pointerId) return;
      const { end } = drag;
      drag = null;
      end?.(name === "pointercancel");
    });
  }
}

function pointIn(node, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(node.getScreenCTM().inverse());
  return [x, y];
}

// One view's link to Python.
class Link {
  constructor(model) {
    this.model = model;
    this.cleanups = [];
    this.onRequest("download", ({ name }, [content]) => this.receive(name, content));
  }

  get scene() {
    return this.model.get("_scene");
  }

  get(trait) {
    return this.model.get(trait);
  }

  update(changes) {
    this.model.set("_scene", { ...this.scene, ...changes, stamp: (this.scene.stamp ?? 0) + 1 });
    this.model.save_changes();
  }

  ask(what, details = {}, buffers = []) {
    this.asked = what;
    this.model.send({ do: what, ...details }, undefined, buffers);
  }

  listen(event, handler) {
    this.model.on(event, handler);
    this.cleanups.push(() => this.model.off(event, handler));
  }

  // Runs `draw` now, and whenever one of the traits changes.
  watch(traits, draw) {
    for (const trait of traits) this.listen(`change:${trait}`, draw);
    draw();
  }

  onRequest(what, handler) {
    this.listen("msg:custom", (message, buffers) => message.do === what && handler(message, buffers));
  }

  receive(name, content) {
    if (!this.asked) return; // another view of the same widget asked for it
    this.asked = null;
    const href = URL.createObjectURL(new Blob([content]));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  close() {
    for (const cleanup of this.cleanups) cleanup();
  }
}

function fileButton(link, text, accept, most) {
  const picker = html("input", { type: "file", accept, hidden: "" });
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    // One byte past the limit is enough for Python to refuse it by name.
    if (file) link.ask("load", { name: file.name }, [await file.slice(0, most + 1).arrayBuffer()]);
    picker.value = "";
  });
  return html("span", {}, button(text, () => picker.click()), picker);
}

function statusLine(link) {
  const line = html("div", { class: "sl-status", role: "alert" });
  link.watch(["_status"], () => {
    line.textContent = link.get("_status").text ?? "";
    line.classList.toggle("sl-error", Boolean(link.get("_status").error));
  });
  return line;
}

// Builds a widget's outer box, and gives anywidget the function that takes it down.
function mount({ model, el }, build) {
  const link = new Link(model);
  const title = html("div", { class: "sl-title" });
  link.watch(["title"], () => (title.textContent = link.get("title")));
  // Without this attribute, JupyterLab would take the arrow keys for its own.
  el.append(html("div", { class: "sl", "data-lm-suppress-shortcuts": "true" }, title, ...build(link)));
  return () => link.close();
}
