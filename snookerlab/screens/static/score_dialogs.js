// What a scorer is asked: about a foul, a whole break, a concession or the order of play.

import { bar, button, byName, html, labelled, setChoices } from "./dom.js";
import { area, dialog } from "./frame.js";

const COLOURS = ["yellow", "green", "brown", "blue", "pink", "black"];
const PENALTIES = [4, 5, 6, 7];

export function foulDialog(link, enter) {
  const tick = (words) => html("label", {}, html("input", { type: "checkbox" }), words);
  const ticks = {
    in_off: tick("The white went down"),
    free_ball: tick("The next player is snookered"),
    miss: tick("A miss was called"),
    before_the_stroke: tick("A ball was touched before the stroke"),
  };
  const [reds, by, fullBall] = [html("select"), html("select"), html("select")];
  const [byLabel, fullBallLabel] = [labelled("Played out of turn by", by), labelled("Was a full ball open?", fullBall)];
  const give = (points) => {
    node.close();
    const flags = Object.fromEntries(Object.entries(ticks).map(([name, label]) => [name, label.firstChild.checked]));
    enter("foul", { points, ...flags, reds: +reds.value, by: by.value || null, full_ball: flags.miss ? fullBall.value === "yes" : null });
  };
  const keys = PENALTIES.map((points) => button(`Foul, ${points}`, () => give(points), { class: "sl-main" }));
  const form = html("div", { class: "sl-form" }, Object.values(ticks), fullBallLabel, labelled("Reds that went down", reds), byLabel);
  const node = dialog("Foul", form, area("keys", keys));
  // Only a miss with a full ball open counts towards losing the frame, so that has to be said.
  const draw = () => {
    const { fouls, missRule, putBack, offenders } = link.get("view");
    fullBallLabel.hidden = !ticks.miss.firstChild.checked;
    [ticks.miss.hidden, ticks.before_the_stroke.hidden, byLabel.hidden] = [!missRule, !putBack, !offenders.length];
    setChoices(by, { "": "nobody", ...byName(offenders) }, offenders.includes(by.value) ? by.value : "");
    keys.forEach((key, n) => (key.disabled = !fouls.includes(PENALTIES[n]) || (!fullBallLabel.hidden && !fullBall.value)));
  };
  form.addEventListener("change", draw);
  link.watch(["view"], draw);
  const open = () => {
    for (const label of Object.values(ticks)) label.firstChild.checked = false;
    setChoices(reds, { 0: "none", 1: "1", 2: "2", 3: "3" }, 0);
    setChoices(fullBall, { "": "choose…", yes: "yes", no: "no: snookered or angled" }, "");
    by.value = "";
    draw();
    node.open();
  };
  return [node, open];
}

export function totalDialog(link, enter) {
  const [points, leaving, then] = [html("input", { type: "number", min: 0, max: 200, inputmode: "numeric" }), html("select"), html("select")];
  const reds = (most) => Array.from({ length: most }, (_, n) => [`r${most - n}`, `${most - n} red${n < most - 1 ? "s" : ""}`]);
  const left = () => [...reds(link.get("view").setup.reds), ...COLOURS.map((c) => [c, `the ${c} on`])];
  const submit = () => {
    node.close();
    const count = leaving.value.match(/^r(\d+)$/);
    enter("total", { points: +points.value, leaving: count ? +count[1] : leaving.value || null, then: then.value });
  };
  points.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), submit()));
  const fields = [labelled("Points", points), labelled("It left", leaving), labelled("Then", then)];
  const node = dialog("A whole break", html("div", { class: "sl-form" }, fields, button("Enter", submit, { class: "sl-main" })));
  const open = () => {
    points.value = "";
    setChoices(leaving, { "": "not known", ...Object.fromEntries(left()), nothing: "nothing" }, "");
    setChoices(then, { miss: "a miss", safety: "a safety", more: "still at the table" }, "miss");
    node.open();
    points.focus();
  };
  return [node, open];
}

// A question with a button for each answer, which is [words, action].
export function choiceDialog(title) {
  const answers = bar();
  const node = dialog(title, answers);
  node.offer = (each) => {
    answers.replaceChildren(...each.map(([words, act]) => button(words, () => (node.close(), act()), { class: "sl-main" })));
    node.open();
  };
  return node;
}

// Before a frame, either pair may change which of them plays first. `only` limits that to one side.
export function orderAnswers({ setup: { order }, card }, send, only) {
  const swapped = (first) => order.with(first, order[first + 2]).with(first + 2, order[first]);
  const firsts = [0, 1].filter((first) => only === undefined || (card.striker + first) % 2 === only);
  return firsts.map((first) => [`${order[first + 2]} plays before ${order[first]}`, () => send(swapped(first))]);
}
