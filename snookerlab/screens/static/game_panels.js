// What stands round the table in a game: the call, the codes and the menu.

import { bar, button, byName, codeBox, copier, html, labelled, setChoices } from "./dom.js";
import { confirmation, dialog, fileButton } from "./frame.js";
import { matchForm } from "./new_match.js";

// The colour named, or Sinuca's penalty shot. Taps on the table set the same two fields.
export function callBar(link, cloth, cue) {
  const ball = html("select", { onchange: () => cue.lineUp({ ball: ball.value || null, pocket: null }) });
  const pocket = html("select", { onchange: () => cue.lineUp({ pocket: pocket.value || null }) });
  const labels = [labelled("Nominate", ball), labelled("Penalty shot to", pocket)];
  link.watch(["lined", "view"], () => {
    const { nominees, penalty, balls } = link.get("view");
    const names = penalty ? Object.keys(balls).filter((name) => name !== "white") : nominees;
    const pockets = Object.fromEntries(cloth.table.pockets.map(({ name, words }) => [name, words]));
    setChoices(ball, { "": "as aimed", ...byName(names) }, cue.stroke.ball ?? "");
    setChoices(pocket, { "": "none: a free shot", ...pockets }, cue.stroke.pocket ?? "");
    labels[0].hidden = !names.length;
    labels[1].hidden = !penalty;
    pocket.disabled = !cue.stroke.ball;
  });
  return labels;
}

function pasteBox(link, label, reel, then = () => {}) {
  const done = ({ replay }) => replay !== undefined && queueMicrotask(() => reel.fetch(replay));
  const paste = (code) => {
    box.value = "";
    then();
    link.ask("paste", { code }, { done });
  };
  const box = codeBox(paste, { placeholder: "paste it here" });
  return labelled(label, box);
}

export function postBar(link, reel) {
  const sending = copier("Code to send");
  const node = bar(sending, pasteBox(link, "Friend's code", reel));
  link.watch(["view"], () => {
    const { postal, code } = link.get("view");
    [node.hidden, sending.hidden, sending.box.value] = [!postal, !code, code];
  });
  return node;
}

// The menu, and the dialogs that it opens.
export function menu(link, reel, { act, isFree }) {
  const sure = confirmation();
  const item = (text, action) => button(text, () => (node.close(), action()));
  const begin = (details) => (fresh.close(), link.ask("new", details));
  const fresh = dialog("New game", matchForm(link, begin, { opponent: true }), pasteBox(link, "Or join a friend with their first code", reel, () => fresh.close()));
  const concede = item("Concede", () => {
    const { turn, striker } = link.get("view");
    sure.ask(`${striker} gives up this frame.`, "Yes, concede", () => act("choose", { choice: "concede", turn }));
  });
  const full = html("input", { type: "checkbox", onchange: () => link.set({ full: full.checked }) });
  const linked = typeof link.seat === "number";
  const node = dialog(
    "Game",
    html(
      "div",
      { class: "sl-form" },
      !linked && [item("New game", fresh.open), fileButton(link, "Resume", ".toml", 2e7, () => node.close())],
      item("Save", () => link.ask("save")),
      item("Replay the last stroke", () => reel.running || link.cut || reel.fetch(link.get("view").entries - 1)),
      concede,
      html("label", {}, full, "Full guide"),
    ),
  );
  const open = () => {
    concede.disabled = !(isFree() && link.get("view").choices.includes("concede"));
    node.open();
  };
  return [button("Menu", open), [node, fresh, sure]];
}
