// The form that starts a match.

import { button, byName, html, labelled, setChoices } from "./dom.js";

const OPPONENTS = {
  easy: "Computer: easy",
  normal: "Computer: normal",
  hard: "Computer: hard",
  person: "Two at this screen",
  friend: "A friend, by code",
};

// `start` is given the opponent, if one was asked for, and the other options.
export function matchForm(link, start, { opponent = false, real = false, go = "Start" } = {}) {
  const { tables, cueing } = link.get("options");
  const fields = {};
  const choice = (text, key, choices, value) => {
    setChoices((fields[key] = html("select")), choices, value);
    return labelled(text, fields[key]);
  };
  const eachSide = (attributes) => [0, 1].map(() => html("input", attributes));
  const [names, partners] = [{}, { placeholder: "none" }].map((more) => eachSide({ type: "text", maxlength: 80, ...more }));
  const handicaps = eachSide({ type: "number", min: 0, max: 999, step: 1, placeholder: "0" });
  const sides = (what, boxes) => (real ? ["Home", "Away"] : ["Your", "Their"]).map((whose, side) => labelled(`${whose} ${what}`, boxes[side]));
  const submit = () => {
    const { opponent: against, ...values } = Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.value]));
    const typed = (boxes) => boxes.map(({ value }) => value);
    const numbers = { reds: values.rules === "sinuca" ? 1 : +values.reds, best_of: +values.best_of, handicap: typed(handicaps).map(Number) };
    start({ ...(against && { opponent: against }), options: { ...values, ...numbers, players: typed(names), partners: typed(partners) } });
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
    button(go, submit, { class: "sl-main" }),
  );
  const suitTheRules = () => {
    const lengths = fields.rules.value === "wpbsa" ? [1, 3, 5, 7, 9, 11] : [1, 3];
    const chosen = lengths.includes(+fields.best_of.value) ? fields.best_of.value : 1;
    setChoices(fields.best_of, Object.fromEntries(lengths.map((n) => [n, n > 1 ? `best of ${n}` : "one frame"])), chosen);
    fields.reds.disabled = fields.rules.value === "sinuca";
  };
  fields.rules.addEventListener("change", suitTheRules);
  suitTheRules();
  return form;
}
