// What stands round the table in a game: the call, the codes and the menu.

import { button, byName, codeBox, copier, html, labelled, setChoices } from "./dom.js";
import { confirmation, dialog, fileButton } from "./frame.js";
import { keptItems } from "./kept.js";
import { framesDialog, reviewDialog } from "./looking_back.js";
import { matchDialog } from "./new_match.js";
import { choiceDialog, orderAnswers } from "./score_dialogs.js";

// The colour named, or Sinuca's penalty shot. Taps on the table set the same two fields.
export function callBar(link, cloth, stroke) {
  const ball = html("select", { "aria-label": "Nominate", onchange: () => stroke.lineUp({ ball: ball.value || null, pocket: null }) });
  const pocket = html("select", { "aria-label": "Penalty shot to", onchange: () => stroke.lineUp({ pocket: pocket.value || null }) });
  link.watch(["lined", "view"], () => {
    const { nominees, penalty, balls } = link.get("view");
    const names = penalty ? Object.keys(balls).filter((name) => name !== "white") : nominees;
    const pockets = Object.fromEntries(cloth.table.pockets.map(({ name, words }) => [name, words]));
    setChoices(ball, { "": "As aimed", ...byName(names) }, stroke.now.ball ?? "");
    setChoices(pocket, { "": "Free shot", ...pockets }, stroke.now.pocket ?? "");
    [ball.hidden, pocket.hidden, pocket.disabled] = [!names.length, !penalty, !stroke.now.ball];
  });
  return [ball, pocket];
}

function pasteBox(link, label, reel, then) {
  const done = ({ replay, open }) => replay !== undefined && !open && queueMicrotask(() => reel.fetch(replay));
  const paste = (code) => {
    box.value = "";
    then();
    link.ask("paste", { code }, { done });
  };
  const box = codeBox(paste, { placeholder: "paste it here" });
  return labelled(label, box);
}

function codesDialog(link, reel) {
  const sending = copier("Code to send");
  const node = dialog("Codes", sending, pasteBox(link, "Friend's code", reel, () => node.close()));
  link.watch(["view"], () => ([sending.hidden, sending.box.value] = [!link.get("view").code, link.get("view").code]));
  return node;
}

// The menu, the buttons for when it is not this player's stroke, and the dialogs that they open.
export function menu(link, reel, { act, isFree, alone, seated }) {
  const [view, sure, ordering, codes, review] = [() => link.get("view"), confirmation(), choiceDialog("Order of play"), codesDialog(link, reel), reviewDialog(link)];
  const item = (text, action, more) => button(text, () => (node.close(), action()), more);
  const join = pasteBox(link, "Or join a friend with their first code", reel, () => fresh.close());
  const fresh = matchDialog(link, "New game", "new", { opponent: true, extra: [join] });
  const frames = framesDialog(link, (index) => (frames.close(), review.show(index)));
  const lookBack = () => (view().card.frames ? frames.open() : review.show(0));
  const askFirst = (words, yes, choice) => {
    const { turn } = view();
    sure.ask(words, yes, () => act("choose", { choice, turn }));
  };
  const concede = item("Concede", () => askFirst(`${seated ? view().card.players[link.seat] : view().striker} gives up this frame.`, "Yes, concede", "concede"));
  const rerack = () => askFirst("If you both agree, this frame starts again.", "Yes, re-rack", "stalemate");
  const order = item("Order of play", () => ordering.offer(orderAnswers(view(), (names) => act("order", { order: names }), seated ? link.seat : undefined)));
  const full = html("input", { type: "checkbox", onchange: () => link.set({ full: full.checked }) });
  const [kept, keptDialogs] = keptItems(link, item, { what: "games" });
  const [offer, post] = [item("Offer a re-rack", rerack), item("Codes", codes.open)];
  const node = dialog(
    "Game",
    html(
      "div",
      { class: "sl-form" },
      item("Frames", frames.open),
      item("Replay the last stroke", () => reel.running || link.cut || reel.fetch(view().entries - 1)),
      (alone || seated) && [concede, order, html("label", {}, full, "Full guide")],
      seated && offer,
      link.seat !== "watcher" && item("Save", () => link.ask("save")),
      alone && [post, item("New game", () => fresh.openLike(view().setup)), fileButton(link, "Resume", 2e7, () => node.close())],
      kept,
    ),
  );
  const open = () => {
    concede.disabled = seated ? view().over : !isFree();
    [order.hidden, post.hidden, offer.hidden] = [!view().setup.order || view().postal, !view().postal, view().over || view().setup.rules !== "wpbsa"];
    node.open();
  };

  const main = (text, action) => button(text, action, { class: "sl-main sl-next" });
  const next = {
    review: main("Review", lookBack),
    rematch: main("Rematch", () => link.ask("rematch")),
    again: button("New game", () => fresh.openLike(view().setup)),
    codes: main("Send or paste a code", codes.open),
  };
  link.watch(["view", "rematch"], () => {
    const { over, postal, code } = view();
    [next.review.hidden, next.rematch.hidden, next.again.hidden] = [!over, !(over && seated), !(over && alone)];
    next.codes.hidden = !(alone && postal && (code || !over));
    next.rematch.textContent = link.get("rematch") ? "Join the rematch" : "Rematch";
  });
  link.watch(["rerack"], () => {
    if (seated && link.get("rerack") === 1 - link.seat) askFirst("Your opponent offers a re-rack: this frame would start again.", "Yes, re-rack", "stalemate");
  });
  // A game that was finished before this page was opened is opened to be looked back at.
  if (view().over && link.home) queueMicrotask(lookBack);
  return [button("Menu", open), Object.values(next), [node, fresh, frames, review, codes, ordering, ...keptDialogs, sure]];
}
