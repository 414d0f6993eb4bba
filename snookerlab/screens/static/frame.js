// What stands round every screen: its box, its tabs and dialogs, and its line of messages.

import { bar, button, html, once } from "./dom.js";

// Its classes say which way up it is, and whether there is room to spare.
export function mount(parent, link, build) {
  const root = html("div", { class: "sl" });
  root.append(...build(link, root));
  const resizing = new ResizeObserver(([{ contentRect: { width, height } }]) => {
    if (!width) return;
    root.classList.toggle("sl-tall", width < 1.05 * height);
    root.classList.toggle("sl-low", height <= 660);
    root.classList.toggle("sl-roomy", width > 820 && height > 500);
  });
  resizing.observe(root);
  link.cleanups.push(() => resizing.disconnect());
  // A press on the table or a button does not always take the focus from a box that has been typed in.
  root.addEventListener("pointerdown", ({ target }) => target !== document.activeElement && document.activeElement?.finishTyping?.(), true);
  link.watch(["lost"], () => root.classList.toggle("sl-cut", Boolean(link.cut)));
  link.watch(["waiting"], () => (root.dataset.waiting = link.waiting.size > 0 || Boolean(link.queued)));
  parent.append(root);
  return root;
}

export const area = (name, ...children) => html("div", { class: `sl-${name}` }, ...children);

export function head(link, ...children) {
  const title = html("div", { class: "sl-title" });
  link.watch(["title", "kept"], () => (title.textContent = link.get("title") || link.get("kept")?.title || ""));
  const home = link.home && html("a", { href: link.home, class: "sl-home", "aria-label": "Home page" }, "‹");
  return area("head", home || null, title, ...children);
}

export function undoButtons(link, ask) {
  const redo = button("↷", once(() => ask("redo")), { "aria-label": "Redo", title: "Redo" });
  link.watch(["canRedo"], () => (redo.disabled = !link.get("canRedo")));
  return [button("↶", once(() => ask("undo")), { "aria-label": "Undo", title: "Undo" }), redo];
}

// A line or two of words: an error or a note if there is one, and otherwise `usual`. A tap opens
// them in full, with whatever `more` gives. It returns the line and its dialog.
export function wordsLine(link, { keys = [], usual = () => "", more = () => [] } = {}) {
  const [text, whole] = [html("span", { role: "alert" }), area("stack")];
  const box = dialog("In full", whole);
  const open = () => {
    const alone = !more().some((words) => words && text.textContent.endsWith(words));
    whole.replaceChildren(...[alone && text.textContent, ...more()].filter(Boolean).map((words) => html("div", {}, words)));
    box.open();
  };
  const line = button(text, open, { class: "sl-status", title: "Read it all" });
  link.watch(["status", "lost", ...keys], () => {
    const { error, note } = link.get("status") ?? {};
    text.textContent = link.get("lost") || error || note || usual();
    line.classList.toggle("sl-error", Boolean(link.get("lost") || error));
    line.disabled = !text.textContent && !more().some(Boolean);
  });
  return [line, box];
}

// The root's `data-mode` says which of its panels shows.
export function tabs(link, root, modes, first) {
  const buttons = Object.entries(modes).map(([mode, text]) => button(text, () => link.set({ mode }), { role: "tab", "data-tab": mode }));
  link.set({ mode: first });
  link.watch(["mode"], () => {
    root.dataset.mode = link.get("mode");
    root.querySelector(".sl-side")?.scrollTo(0, 0);
    for (const each of buttons) each.setAttribute("aria-selected", each.dataset.tab === link.get("mode"));
  });
  return html("div", { class: "sl-tabs", role: "tablist" }, buttons);
}

// A panel over the screen.
export function dialog(title, ...children) {
  const node = html("div", { class: "sl-dialog", role: "dialog", "aria-label": title, tabindex: -1, hidden: "" });
  node.open = () => {
    [node.hidden, node.opener] = [false, document.activeElement];
    node.focus({ preventScroll: true });
  };
  node.close = () => {
    if (node.contains(document.activeElement)) node.opener?.focus({ preventScroll: true });
    node.hidden = true;
  };
  node.addEventListener("keydown", ({ key }) => key === "Escape" && node.close());
  node.append(area("sheet", area("heading", html("strong", {}, title), button("Close", node.close)), ...children));
  return node;
}

export function confirmation() {
  const [question, answers] = [html("div"), bar()];
  const node = dialog("Are you sure?", question, answers);
  node.ask = (words, yes, act) => {
    question.textContent = words;
    answers.replaceChildren(button(yes, () => (node.close(), act()), { class: "sl-main" }), button("No", node.close));
    node.open();
  };
  return node;
}

export function fileButton(link, text, most, done) {
  // It names no endings, since an iPhone greys out files whose ending it does not know.
  const picker = html("input", { type: "file", hidden: "", "aria-label": `${text} a file` });
  picker.addEventListener("change", () => {
    const [[file], reader] = [picker.files, new FileReader()];
    reader.addEventListener("load", () => link.ask("load", { name: file.name, content: reader.result.split(",")[1] ?? "" }, { done }));
    // One byte past the limit is enough for Python to refuse it by name.
    if (file) reader.readAsDataURL(file.slice(0, most + 1));
    picker.value = "";
  });
  return html("span", {}, button(text, () => picker.click()), picker);
}
