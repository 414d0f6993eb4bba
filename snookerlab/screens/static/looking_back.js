// A match's frames with their breaks and graphs, and the review of a frame that was played here.

import { pathOf } from "./cloth.js";
import { button, html, svg } from "./dom.js";
import { area, dialog } from "./frame.js";

const [WIDE, HIGH] = [300, 80];

// The first side's chance of the frame after each entry. `marked` entries are numbered on it.
function graph(chances, players, marked = []) {
  const at = (entry) => [(WIDE * entry) / Math.max(chances.length - 1, 1), HIGH * (1 - chances[entry])];
  const line = pathOf(chances.map((_, entry) => at(entry)));
  const mark = (entry, n) => svg("g", { transform: `translate(${at(entry)})` }, svg("circle", { r: 6 }), svg("text", { y: 3 }, n + 1));
  return svg(
    "svg",
    { class: "sl-graph", viewBox: `-8 -18 ${WIDE + 16} ${HIGH + 36}`, role: "img", "aria-label": "The chance of the frame after each entry" },
    svg("path", { d: `M0 0H${WIDE}M0 ${HIGH / 2}H${WIDE}M0 ${HIGH}H${WIDE}`, class: "sl-rule" }),
    svg("path", { d: `${line}V${HIGH / 2}H0Z`, class: "sl-lead" }),
    svg("path", { d: line, class: "sl-line" }),
    svg("text", { y: -8 }, `${players[0]} sure to win`),
    svg("text", { y: HIGH + 15 }, `${players[1]} sure to win`),
    marked.map(mark),
  );
}

// Each frame so far. Given `review`, a finished one has a button that calls it.
export function framesPanel(link, review) {
  const node = area("frames");
  const entry = ({ scores, winner, breaks, chances, calls }, index) => {
    const { players } = link.get("view").card;
    const result = `${players[0]} ${scores.join("–")} ${players[1]}${winner === null ? ", in play" : `, won by ${players[winner]}`}`;
    const made = breaks.map(([, name, points]) => `${name} ${points}`).join(", ");
    return area(
      "frame",
      area("heading", html("strong", {}, `Frame ${index + 1}: ${result}`), review && winner !== null && button("Review", () => review(index))),
      html("div", { class: "sl-small" }, made ? `Breaks: ${made}` : "No breaks"),
      graph(chances, players),
      html("details", {}, html("summary", {}, "Every entry"), html("ol", {}, calls.map((call) => html("li", {}, call)))),
    );
  };
  let wanted = false;
  const draw = () => {
    const [{ turn }, frames] = [link.get("view"), link.get("frames")];
    if (frames?.turn === turn) return node.replaceChildren(...(frames.each.length ? frames.each.map(entry) : ["Nothing has been played yet."]));
    node.replaceChildren("Working it out…");
    if (wanted && node.dataset.asked !== turn && !link.cut) link.post("frames");
    if (wanted) node.dataset.asked = turn;
  };
  node.want = (now) => {
    wanted = now;
    draw();
  };
  link.watch(["view", "frames"], draw);
  return node;
}

export function framesDialog(link, review) {
  const panel = framesPanel(link, review);
  const node = dialog("Frames", panel);
  const { open, close } = node;
  node.open = () => (open(), panel.want(true));
  node.addEventListener("click", () => node.hidden && panel.want(false));
  node.close = () => (close(), panel.want(false));
  return node;
}

export function reviewDialog(link) {
  const body = area("stack");
  const node = dialog("Review", body);
  let frame = 0;
  const stroke = ({ entry, heading, words }, n) =>
    area(
      "frame",
      area("heading", html("strong", {}, `${n + 1}. ${heading}`), link.home && button("Try it in the lab", () => link.ask("try", { frame, entry }), { class: "sl-main" })),
      html("div", { class: "sl-small" }, words),
    );
  const draw = () => {
    const found = link.get("review");
    if (found && found.frame !== frame) return body.replaceChildren(button(`Review frame ${frame + 1}`, () => node.show(frame)));
    if (!found?.chances) return body.replaceChildren("Judging every stroke. That takes a little while…");
    const strokes = found.strokes.length ? found.strokes.map(stroke) : ["No stroke cost as much as 1% of the frame."];
    const picture = graph(found.chances, link.get("view").card.players, found.strokes.map(({ entry }) => entry));
    body.replaceChildren(html("strong", {}, `Frame ${frame + 1}: the costliest strokes`), picture, ...strokes);
  };
  link.watch(["review"], draw);
  node.show = (index) => {
    frame = index;
    link.ask("review", { frame });
    draw();
    node.open();
  };
  return node;
}

export function figuresTable(rows, { across = false } = {}) {
  const turned = across ? rows[0].map((_, column) => rows.map((row) => row[column])) : rows;
  return html("table", {}, turned.map((row, n) => html("tr", {}, row.map((cell, column) => html(n && column ? "td" : "th", {}, cell)))));
}
