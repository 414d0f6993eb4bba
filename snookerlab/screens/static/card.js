// The score card, the ball on and the chance of the frame.

import { html, percent, redraw } from "./dom.js";

export const CHOICE_WORDS = { play_again: "Make them play again", replace: "Replace the balls", claim: "Claim the frame" };
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

// `you` is the side that this screen plays for, if it has one.
export function drawCard(node, card, you) {
  const side = (seat) =>
    html(
      "div",
      { class: `sl-player${card.striker === seat ? " sl-striker" : ""}` },
      html("bdi", { class: "sl-name" }, card.players[seat]),
      seat === you && html("span", { class: "sl-you" }, "you"),
      card.frames && html("span", { class: "sl-small", title: "Frames won" }, `(${card.frames[seat]})`),
      html("strong", { class: "sl-figure", "data-score": seat }, card.scores[seat]),
    );
  redraw(node, card, () => [side(0), side(1)]);
}

export function countWords(card) {
  const starts = card.handicap.map((points, seat) => points && `${card.players[seat]} started on ${points}`);
  return dotted(card.break && `break ${card.break}`, card.needs, card.left, card.guess, ...starts);
}

// The favourite's chance of the frame. While `frozen`, it keeps what it has, so as not to spoil a stroke.
export function chanceLine(link, frozen = () => false) {
  const [name, figure] = [html("bdi", { class: "sl-name" }), html("strong", {}, "…")];
  const node = html("div", { class: "sl-chance" }, html("span", { class: "sl-small" }, "To win:"), name, figure);
  node.draw = () => {
    const [{ card, turn }, chance] = [link.get("view"), link.get("chance")];
    if (frozen()) return;
    node.dataset.stale = chance?.turn !== turn;
    if (chance?.turn !== turn) return;
    const side = chance.p >= 0.5 ? 0 : 1;
    [name.textContent, figure.textContent] = [card.players[side], percent(side ? 1 - chance.p : chance.p)];
  };
  link.watch(["view", "chance"], node.draw);
  return node;
}
