// Small helpers. Text always goes in as text nodes, so nothing that a user typed becomes markup.

export function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child !== null && child !== undefined && child !== false));
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(text, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, text);
}

export function labelled(text, control) {
  control.setAttribute("aria-label", text);
  return html("label", {}, html("span", {}, text), control);
}

// `choices` maps each value to the text shown for it.
export function setChoices(select, choices, value) {
  const key = JSON.stringify(choices);
  if (select.dataset.choices !== key) {
    select.dataset.choices = key;
    select.replaceChildren(...Object.entries(choices).map(([v, t]) => html("option", { value: v }, t)));
  }
  select.value = value;
}

export const byName = (names) => Object.fromEntries(names.map((name) => [name, name]));
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function same(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return (a ?? null) === (b ?? null);
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

// `begin(event)` returns {move, end} to take a drag, or nothing to let the event pass. The result
// cancels the drag in progress.
export function onDrag(node, begin) {
  let drag = null;
  const finish = (cancelled) => {
    const end = drag?.end;
    drag = null;
    end?.(cancelled);
  };
  node.addEventListener("pointerdown", (event) => {
    if (drag || event.button !== 0 || !event.isPrimary) return;
    const handlers = begin(event);
    if (!handlers) return;
    drag = { ...handlers, pointer: event.pointerId };
    node.setPointerCapture(event.pointerId);
    event.preventDefault();
  });
  node.addEventListener("pointermove", (event) => drag?.pointer === event.pointerId && drag.move?.(event));
  for (const name of ["pointerup", "pointercancel"]) {
    node.addEventListener(name, (event) => drag?.pointer === event.pointerId && finish(name === "pointercancel"));
  }
  // A finger may scroll the page, unless it has taken hold of something.
  const hold = (event) => (event.touches.length > 1 || (drag && !drag.yields)) && event.cancelable && event.preventDefault();
  node.addEventListener("touchstart", hold, { passive: false });
  return () => finish(true);
}

export function pointIn(node, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(node.getScreenCTM().inverse());
  return [x, y];
}

export const strayed = (from, to) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > (from.pointerType === "touch" ? 8 : 4);

// A box whose text counts on Enter or on leaving it, and is not overwritten while it is being typed.
export function typedBox(attributes, apply) {
  const box = html("input", attributes);
  let typing = false;
  const done = () => {
    if (!typing) return;
    typing = false;
    apply(box.value);
  };
  box.addEventListener("input", () => (typing = true));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey) return;
    event.preventDefault(); // or it would press whatever has the focus next
    done();
  });
  box.addEventListener("blur", done);
  box.show = (text) => typing || (box.value = text);
  box.finishTyping = done;
  return box;
}

// A number that counts as it is typed. Its text is left alone while it already says the same.
export function numberBox(attributes, apply) {
  const box = html("input", { type: "number", ...attributes });
  let typed = null;
  box.addEventListener("input", () => {
    typed = box.valueAsNumber;
    if (Number.isFinite(typed)) apply(typed);
  });
  box.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && !event.ctrlKey && event.preventDefault());
  box.addEventListener("blur", () => {
    typed = null;
    box.value = box.dataset.text;
  });
  box.show = (text, isTheSame = (value) => value === +text) => {
    const changed = box.dataset.text !== String(text);
    box.dataset.text = text;
    if (typed === null || (changed && !isTheSame(typed))) box.value = text;
  };
  return box;
}

// An action that a double tap does only once.
export function once(action, within = 400) {
  let last = -Infinity;
  return (...details) => {
    if (performance.now() - last < within) return;
    last = performance.now();
    action(...details);
  };
}

export const percent = (chance) => (chance > 0 && chance < 0.005 ? "under 1%" : chance >= 0.995 && chance < 1 ? "over 99%" : `${Math.round(100 * chance)}%`);

// Whatever is pasted is taken at once, in place of what was there.
export function codeBox(apply, attributes = {}) {
  const box = typedBox({ type: "text", size: 12, ...attributes }, (code) => code.trim() && apply(code));
  box.addEventListener("paste", (event) => {
    event.preventDefault();
    apply(event.clipboardData.getData("text"));
  });
  return box;
}

export function copier(label, text = "") {
  const box = html("input", { type: "text", size: 14, readonly: "", value: text, onfocus: () => box.select() });
  const copy = () => {
    box.select();
    // A hall's plain HTTP has no clipboard.
    if (navigator.clipboard) navigator.clipboard.writeText(box.value);
    else document.execCommand("copy");
  };
  return Object.assign(html("span", { class: "sl-bar sl-copier" }, labelled(label, box), button("Copy", copy)), { box });
}

// Replaces a node's children only if `key` has changed, so that a button keeps its focus.
export function redraw(node, key, children) {
  if (node.dataset.key === JSON.stringify(key)) return;
  node.dataset.key = JSON.stringify(key);
  node.replaceChildren(...children());
}

export const bar = (...children) => html("div", { class: "sl-bar" }, ...children);
