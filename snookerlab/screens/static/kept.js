// The list of what is kept, and the links that a host hands out.

import { bar, button, copier, html, labelled, redraw } from "./dom.js";
import { area, confirmation, dialog } from "./frame.js";

const KINDS = { match: "Match", game: "Game", position: "Position" };
const LOCAL = "These links work only on this computer. For phones, start snookerlab serve with --host 0.0.0.0.";

export function linksDialog(link) {
  const body = area("stack");
  const node = dialog("Links", body);
  const entry = ({ seat, side, link: address, path, qr }) => {
    const who = side ?? (seat === "scorer" ? "the scorer" : "watchers");
    const does = { 0: ", who plays first", 1: ": send this one", scorer: ", who can score this match only", watcher: ", who can only look" }[seat];
    return area(
      "seat",
      html("strong", {}, "For ", html("bdi", {}, who), does),
      html("img", { src: qr, alt: `QR code for ${who}` }),
      copier(`Link for ${who}`, address),
      html("a", { href: link.root + path }, "Open it here"),
    );
  };
  node.show = ({ links, reachable, sides }) => {
    if (!links) return;
    body.replaceChildren(html("strong", {}, sides.join(" against ")), ...(reachable ? [] : [area("error", LOCAL)]), area("seats", links.map(entry)));
    node.open();
  };
  return node;
}

// It gives its dialog, and a function that opens it for a file's name and present title.
export function renaming(link, done) {
  const box = html("input", { type: "text", maxlength: 80 });
  let name;
  const rename = () => (node.close(), link.ask("rename", { name, title: box.value }, { done }));
  box.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), rename()));
  const node = dialog("Rename", html("div", { class: "sl-form" }, labelled("Title", box), button("Keep this title", rename, { class: "sl-main" })));
  const open = (row) => {
    [name, box.value] = [row.name, row.title];
    node.open();
    box.focus();
  };
  return [node, open];
}

// `opener(row, content)` makes the link or button that opens one. `done` hears each reply.
export function keptList(link, { opener, done, showLinks }) {
  const [node, sure, [renamer, rename]] = [area("kept"), confirmation(), renaming(link, done)];
  const entry = (row) => {
    const { name, kind, date, title, words, putAway, damaged } = row;
    const put = (away) => link.ask("put_away", { name, away }, { done });
    const ask = () => sure.ask(`${title || words}. Its file stays, but any links to it stop working.`, "Yes, put it away", () => put(true));
    const content = [title && html("strong", {}, title), html("span", {}, words), html("span", { class: "sl-small" }, `${KINDS[kind]} · ${date}`)];
    return area(
      "row",
      damaged ? html("div", { class: "sl-opener sl-error" }, content) : opener(row, content),
      bar(
        damaged && button("Recover", () => link.ask("recover", { name }, { done })),
        showLinks && !damaged && !putAway && kind !== "position" && button("Links", () => link.ask("links", { name }, { done: showLinks })),
        button("Rename", () => rename(row)),
        putAway ? button("Bring back", () => put(false)) : button("Put away", ask),
      ),
    );
  };
  const away = html("details");
  node.show = (rows) =>
    redraw(node, rows, () => {
      const [present, gone] = [rows.filter((row) => !row.putAway), rows.filter((row) => row.putAway)];
      away.replaceChildren(html("summary", {}, `Put away (${gone.length})`), ...gone.map(entry));
      return [...(rows.length ? present.map(entry) : ["Nothing is kept yet."]), ...(gone.length ? [away] : [])];
    });
  return [node, renamer, sure];
}

// A menu's items for its screen's own file, and the dialogs that they open. On the server the home
// page has the list, and in a notebook there are no links.
export function keptItems(link, item, { what, links = true }) {
  if (!link.get("kept") || (link.seat ?? null) !== null) return [[], []];
  const [renamer, rename] = renaming(link);
  const items = [item("Rename", () => rename(link.get("kept")))];
  if (link.home) {
    const handed = linksDialog(link);
    return [[...items, links && item("Links", () => link.ask("links", {}, { done: handed.show }))], [renamer, handed]];
  }
  const done = ({ rows }) => (rows ? list.show(rows) : shelf.close());
  const opener = ({ name }, content) => button(content, () => link.ask("open", { name }, { done }), { class: "sl-opener" });
  const [list, ...dialogs] = keptList(link, { opener, done });
  const shelf = dialog(`Kept ${what}`, list);
  return [[...items, item(`Kept ${what}`, () => (shelf.open(), link.ask("kept", {}, { done })))], [shelf, ...dialogs, renamer]];
}
