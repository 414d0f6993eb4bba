import { chanceLine, CHOICE_WORDS, countWords, drawCard } from "./card.js";
import { bar, button, html, redraw } from "./dom.js";
import { area, confirmation, dialog, fileButton, head, undoButtons, wordsLine } from "./frame.js";
import { keptItems } from "./kept.js";
import { figuresTable, framesDialog, framesPanel } from "./looking_back.js";
import { matchDialog } from "./new_match.js";
import { choiceDialog, foulDialog, orderAnswers, totalDialog } from "./score_dialogs.js";

const BOUNCE = 250; // ms within which a second tap on a button is the same tap

// Browsers allow this only over HTTPS or on the host's own computer, and let go when the page is hidden.
function keepAwake(link) {
  let lock;
  const hold = () => document.hidden || navigator.wakeLock?.request("screen").then((held) => (lock = held), () => {});
  document.addEventListener("visibilitychange", hold);
  link.cleanups.push(() => document.removeEventListener("visibilitychange", hold), () => lock?.release());
  hold();
}

// Quick taps are all meant, so each waits for the last to be entered.
function tapQueue(link, sure) {
  const taps = [];
  const next = () => link.ask(taps[0].what, { turn: link.get("view").turn, ...taps[0].details }, { done });
  const done = ({ error, question }) => {
    const [{ what, details }, ...dropped] = taps.splice(0, error || question ? taps.length : 1);
    if (question) sure.ask(question, "Yes, it is", () => enter(what, { ...details, sure: true }));
    if (dropped.length && !link.cut) link.say({ error: `${error ?? ""} What was tapped after that was not entered.`.trim() });
    if (taps.length) next();
  };
  let last = {};
  const enter = (what, details = {}) => {
    const tap = { what, details, key: JSON.stringify([what, details]), at: performance.now() };
    const bounced = tap.key === last.key && tap.at - last.at < BOUNCE;
    last = tap;
    if (!bounced && taps.push(tap) === 1) next();
  };
  return enter;
}

function menu(link, enter) {
  const [view, host, watching] = [() => link.get("view"), (link.seat ?? null) === null, link.seat === "watcher"];
  const item = (text, action) => button(text, () => (node.close(), action()));
  const fresh = matchDialog(link, "New match", "new", { real: true });
  const [frames, figures, conceding, ordering] = [framesDialog(link), area("wide"), choiceDialog("Who concedes the frame?"), choiceDialog("Order of play")];
  const report = dialog("Figures", figures);
  const sides = () => view().card.players.map((name, side) => [`${name} concedes`, () => enter("choose", { choice: "concede", side })]);
  const concede = item("Concede", () => conceding.offer(sides()));
  const order = item("Order of play", () => ordering.offer(orderAnswers(view(), (names) => enter("order", { order: names }))));
  const [kept, keptDialogs] = keptItems(link, item, { what: "matches" });
  const node = dialog(
    "Match",
    html(
      "div",
      { class: "sl-form" },
      item("Frames", frames.open),
      item("Figures", report.open),
      !watching && [concede, order, item("Download", () => link.ask("save"))],
      host && [item("New match", () => fresh.openLike(view().setup)), fileButton(link, "Resume", 2e7, () => node.close())],
      kept,
    ),
  );
  link.watch(["view"], () => {
    [concede.disabled, order.hidden] = [view().over, !view().setup.order];
    figures.replaceChildren(figuresTable(view().figures, { across: true }));
  });
  return [button("Menu", node.open), [node, fresh, frames, report, conceding, ordering, ...keptDialogs]];
}

export function scoreboard(link, root) {
  const [view, sure, watching] = [() => link.get("view"), confirmation(), link.seat === "watcher"];
  const enter = tapQueue(link, sure);
  const [[fouls, openFouls], [totals, openTotals], [opener, dialogs]] = [foulDialog(link, enter), totalDialog(link, enter), menu(link, enter)];
  const balls = Object.entries(link.get("looks")).map(([ball, [colour, points]]) => {
    const style = `background: ${colour}; color: ${["yellow", "pink"].includes(ball) ? "#111" : "#fff"}`;
    return button(points, () => enter("pot", { ball }), { "aria-label": `Pot ${ball}`, "data-pot": ball, style, class: "sl-pot" });
  });
  const twoReds = button("Two reds", () => enter("pot", { ball: "red", count: 2 }));
  const strokes = [
    button("Miss", () => enter("miss")),
    button("Safety", () => enter("miss", { safety: true })),
    button("Foul", openFouls),
    button("Whole break", openTotals),
  ];
  const [card, call, count, prompt, choices] = [area("card"), html("div", { class: "sl-call", "aria-live": "polite" }), area("left"), area("prompt"), area("actions")];
  const [keys, frames] = [area("keys", balls, twoReds, strokes), framesPanel(link)];
  const before = () => (view().card.calls.length > 1 ? `Before that: ${view().card.calls.at(-2)}` : "");
  const [words, inFull] = wordsLine(link, { keys: ["view"], usual: before, more: () => [...view().card.calls, countWords(view().card)] });
  link.watch(["view"], () => {
    const now = view();
    drawCard(card, now.card);
    [call.textContent, count.textContent] = [now.card.calls.at(-1) ?? "", now.over ? "" : countWords(now.card)];
    prompt.textContent = now.prompt || `${now.card.on}.`;
    // Only dimmed, since a quick scorer's next tap may come before this does.
    for (const each of balls) each.classList.toggle("sl-off", !now.pots.includes(each.dataset.pot));
    for (const each of strokes) each.disabled = !now.playing;
    twoReds.disabled = !now.twoReds;
    [keys.hidden, frames.hidden] = [now.over || watching, !(now.over || watching)];
    frames.want(!frames.hidden);
    const offered = watching ? [] : now.choices.filter((choice) => choice in CHOICE_WORDS);
    redraw(choices, [offered, now.lots], () =>
      now.lots && !watching
        ? now.card.players.map((name, side) => button(name, () => enter("lots", { side }), { class: "sl-main" }))
        : offered.map((choice) => button(CHOICE_WORDS[choice], () => enter("choose", { choice }))),
    );
    root.dataset.showing = now.entries;
  });
  keepAwake(link);
  root.dataset.mode = "score";
  return [
    head(link, bar(!watching && undoButtons(link, enter), opener)),
    area("board", card, area("standing", prompt, chanceLine(link)), count, call, choices, words),
    keys,
    frames,
    fouls,
    totals,
    ...dialogs,
    sure,
    inFull,
  ];
}
