// The score card, and the referee's calls.

import { html, redraw } from "./dom.js";

export const CHOICE_WORDS = { play_again: "Make them play again", replace: "Replace the balls", claim: "Claim the frame" };
const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export function drawCard(node, card) {
  const side = (seat) =>
    html(
      "div",
      { class: `sl-player${card.striker === seat ? " sl-striker" : ""}` },
      html("bdi", { class: "sl-name" }, card.players[seat]),
      card.frames && html("span", { class: "sl-small", title: "Frames won" }, `(${card.frames[seat]})`),
      html("strong", { class: "sl-figure", "data-score": seat }, card.scores[seat]),
    );
  redraw(node, card, () => [side(0), side(1)]);
}

export function countWords(card) {
  const starts = card.handicap.map((points, seat) => points && `${card.players[seat]} started on ${points}`);
  return dotted(card.partner && `${card.partner} to play`, card.break && `break ${card.break}`, card.left, card.needs, ...starts);
}

export function drawCalls(node, calls) {
  redraw(node, calls, () => calls.toReversed().map((words, n) => html("div", { class: n ? "sl-small" : "sl-call" }, words)));
}
