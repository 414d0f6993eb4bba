import { CHOICE_WORDS, countWords, drawCalls, drawCard } from "./card.js";
import { bar, button, html, labelled, redraw, setChoices } from "./dom.js";
import { area, confirmation, dialog, fileButton, head, statusLine } from "./frame.js";
import { matchForm } from "./new_match.js";

const BOUNCE = 250; // ms within which a second tap on a button is the same tap
const COLOURS = ["yellow", "green", "brown", "blue", "pink", "black"];

function foulDialog(link, enter) {
  const [inOff, freeBall, miss] = [0, 1, 2].map(() => html("input", { type: "checkbox" }));
  const [reds, points] = [html("select"), area("keys")];
  const missLabel = html("label", {}, miss, "A miss was called");
  const flags = [html("label", {}, inOff, "The white went down"), html("label", {}, freeBall, "The next player is snookered"), missLabel];
  const node = dialog("Foul", html("div", { class: "sl-form" }, flags, labelled("Reds that went down", reds)), points);
  const give = (penalty) => {
    node.close();
    enter("foul", { points: penalty, in_off: inOff.checked, free_ball: freeBall.checked, miss: miss.checked, reds: +reds.value });
  };
  const open = () => {
    inOff.checked = freeBall.checked = miss.checked = false;
    missLabel.hidden = !link.get("view").missRule;
    setChoices(reds, { 0: "none", 1: "1", 2: "2", 3: "3" }, 0);
    points.replaceChildren(...link.get("view").fouls.map((penalty) => button(`Foul, ${penalty}`, () => give(penalty), { class: "sl-main" })));
    node.open();
  };
  return [node, open];
}

function totalDialog(enter) {
  const [points, leaving, then] = [html("input", { type: "number", min: 0, max: 200, inputmode: "numeric" }), html("select"), html("select")];
  const left = [...Array.from({ length: 15 }, (_, n) => [`r${15 - n}`, `${15 - n} red${n < 14 ? "s" : ""}`]), ...COLOURS.map((c) => [c, `the ${c} on`])];
  const submit = () => {
    node.close();
    const reds = leaving.value.match(/^r(\d+)$/);
    enter("total", { points: +points.value, leaving: reds ? +reds[1] : leaving.value || null, then: then.value });
  };
  const fields = [labelled("Points", points), labelled("It left", leaving), labelled("Then", then)];
  const node = dialog("A whole break", html("div", { class: "sl-form" }, fields, button("Enter", submit, { class: "sl-main" })));
  const open = () => {
    points.value = "";
    setChoices(leaving, { "": "not known", ...Object.fromEntries(left), nothing: "nothing" }, "");
    setChoices(then, { miss: "a miss", safety: "a safety", more: "still at the table" }, "miss");
    node.open();
    points.focus();
  };
  return [node, open];
}

export function scoreboard(link, root) {
  const view = () => link.get("view");
  // Quick taps are all meant, so each waits for the last to be entered.
  const taps = [];
  const next = () => link.ask(taps[0].what, { turn: view().turn, ...taps[0].details }, { done });
  const done = ({ error }) => {
    taps.splice(0, error ? taps.length : 1);
    if (taps.length) next();
  };
  let last = {};
  const enter = (what, details = {}) => {
    const tap = { what, details, key: JSON.stringify([what, details]), at: performance.now() };
    const bounced = tap.key === last.key && tap.at - last.at < BOUNCE;
    last = tap;
    if (!bounced && taps.push(tap) === 1) next();
  };

  const [[fouls, openFouls], [totals, openTotals], sure] = [foulDialog(link, enter), totalDialog(enter), confirmation()];
  const fresh = dialog("New match", matchForm(link, (details) => (fresh.close(), link.ask("new", details)), { real: true }));
  const figures = html("table");
  const report = dialog("Figures", figures, bar(button("Download the match", () => link.ask("save"))));
  const item = (text, action) => button(text, () => (options.close(), action()));
  const concede = item("Concede", () => sure.ask(`${view().card.players[view().card.striker]} gives up this frame.`, "Yes, concede", () => enter("choose", { choice: "concede" })));
  const items = [item("New match", fresh.open), item("Figures", report.open), item("Download", () => link.ask("save")), concede];
  const options = dialog("Match", html("div", { class: "sl-form" }, items, fileButton(link, "Resume", ".toml", 2e7, () => options.close())));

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
  const [card, calls, count, prompt, choices] = [area("card"), html("div", { class: "sl-calls", "aria-live": "polite" }), area("left"), area("prompt"), bar()];
  link.watch(["view"], () => {
    const now = view();
    drawCard(card, now.card);
    drawCalls(calls, now.card.calls);
    [count.textContent, prompt.textContent] = [countWords(now.card), now.prompt];
    // Only dimmed, since a quick scorer's next tap may come before this does.
    for (const each of balls) each.classList.toggle("sl-off", !now.pots.includes(each.dataset.pot));
    for (const each of strokes) each.disabled = !now.fouls.length;
    [twoReds.disabled, concede.disabled] = [!now.twoReds, !now.choices.includes("concede")];
    const offered = now.choices.filter((choice) => choice in CHOICE_WORDS);
    redraw(choices, [offered, now.lots], () =>
      now.lots
        ? now.card.players.map((name, side) => button(name, () => enter("lots", { side }), { class: "sl-main" }))
        : offered.map((choice) => button(CHOICE_WORDS[choice], () => enter("choose", { choice }))),
    );
    figures.replaceChildren(...now.figures.map((row, n) => html("tr", {}, row.map((cell, column) => html(n && column ? "td" : "th", {}, cell)))));
  });
  root.dataset.mode = "score";
  return [
    head(link, bar(button("Undo", () => link.ask("undo")), button("Menu", options.open))),
    area("board", card, count, prompt, statusLine(link), choices, calls),
    area("keys", balls, twoReds, strokes),
    fouls,
    totals,
    fresh,
    report,
    options,
    sure,
  ];
}
