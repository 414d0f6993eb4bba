// The form that starts a match.

import { button, byName, html, labelled, once, setChoices } from "./dom.js";
import { dialog } from "./frame.js";

const OPPONENTS = {
  easy: "Computer: easy",
  normal: "Computer: normal",
  hard: "Computer: hard",
  person: "Two at this screen",
  friend: "A friend, by code",
};
const USUAL_NAME = /^(Home|Away|Player|Computer \(\w+\))$/;

// A dialog that sends `command` with the opponent, if one was asked for, and the other options. It
// stays open until they are accepted, and then gives the reply to `then`.
export function matchDialog(link, title, command, { then = () => {}, extra = [], ...options } = {}) {
  const start = (details, answered) => {
    const done = (reply) => {
      answered(reply);
      if (reply.error) return;
      node.close();
      then(reply);
    };
    link.ask(command, details, { done });
  };
  const form = matchForm(link, start, options);
  const node = dialog(title, form, ...extra);
  node.openLike = (setup) => {
    form.copy(setup);
    node.open();
  };
  return node;
}

function matchForm(link, start, { opponent = false, real = false, go = "Start" } = {}) {
  const { tables, cueing } = link.get("options");
  const [fields, trouble] = [{}, html("div", { class: "sl-error", role: "alert" })];
  const choice = (text, key, choices, value) => {
    setChoices((fields[key] = html("select")), choices, value);
    return labelled(text, fields[key]);
  };
  const eachSide = (attributes) => [0, 1].map(() => html("input", attributes));
  const [names, partners] = [{}, { placeholder: "none" }].map((more) => eachSide({ type: "text", maxlength: 80, ...more }));
  const handicaps = eachSide({ type: "number", min: 0, max: 999, step: 1, placeholder: "0" });
  const sides = (what, boxes) => {
    const labels = (real ? ["Home", "Away"] : ["Your", "Their"]).map((whose, side) => labelled(`${whose} ${what}`, boxes[side]));
    labels[0].classList.add("sl-first"); // so that each side keeps to its own column
    return labels;
  };
  const answered = ({ error }) => {
    trouble.textContent = error ?? "";
    if (!error) for (const box of [...names, ...partners, ...handicaps]) box.value = "";
  };
  const submit = () => {
    const { opponent: against, ...values } = Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.value]));
    const typed = (boxes) => boxes.map(({ value }) => value);
    const numbers = { reds: values.rules === "sinuca" ? 1 : +values.reds, best_of: +values.best_of, handicap: typed(handicaps).map(Number) };
    const options = { ...values, ...numbers, players: typed(names), partners: typed(partners) };
    start({ ...(against && { opponent: against }), options }, answered);
  };
  const form = html(
    "div",
    { class: "sl-form" },
    sides("name", names),
    opponent && choice("Opponent", "opponent", OPPONENTS, "normal"),
    choice("Rules", "rules", { club: "club", wpbsa: "WPBSA", sinuca: "Sinuca" }, real ? "wpbsa" : "club"),
    choice("Reds", "reds", byName([6, 10, 15]), real ? 15 : 6),
    choice("Length", "best_of", {}, 1),
    !real && choice("Table", "table", { "": "the usual size", ...byName(tables) }, ""),
    !real && choice("Cueing errors", "cueing", { "": "none", ...byName(cueing) }, ""),
    sides("partner", partners),
    sides("handicap", handicaps),
    button(go, once(submit, 1000), { class: "sl-main" }),
    trouble,
  );
  const suitTheRules = () => {
    const lengths = fields.rules.value === "wpbsa" ? [1, 3, 5, 7, 9, 11] : [1, 3];
    const chosen = lengths.includes(+fields.best_of.value) ? fields.best_of.value : 1;
    setChoices(fields.best_of, Object.fromEntries(lengths.map((n) => [n, n > 1 ? `best of ${n}` : "one frame"])), chosen);
    fields.reds.disabled = fields.rules.value === "sinuca";
  };
  fields.rules.addEventListener("change", suitTheRules);
  suitTheRules();
  // The next match is usually like the last.
  form.copy = (setup) => {
    for (const key of ["rules", "opponent", "reds", "table", "cueing", "best_of"]) {
      if ([...(fields[key]?.options ?? [])].some(({ value }) => value === String(setup[key]))) fields[key].value = setup[key];
      suitTheRules();
    }
    const own = (name) => (USUAL_NAME.test(name) ? "" : name);
    for (const side of [0, 1]) {
      [names[side].value, partners[side].value, handicaps[side].value] = [own(setup.players[side]), setup.partners[side], setup.handicap[side] || ""];
    }
  };
  return form;
}
