// What stands round the table in a game: the score card, the calls, the codes and a new game's options.

const CHOICE_WORDS = { play_again: "Play again", replace: "Replace the balls", claim: "Claim the frame", concede: "Concede" };
const OPPONENTS = {
  easy: "Computer: easy",
  normal: "Computer: normal",
  hard: "Computer: hard",
  person: "Two at this screen",
  friend: "A friend, by code",
};

function drawCard(node, card) {
  const dotted = (...parts) => parts.filter(Boolean).join(" · ");
  const notes = (seat) =>
    dotted(
      card.frames && `frames ${card.frames[seat]}`,
      card.handicap[seat] && `handicap ${card.handicap[seat]}`,
      `best break ${card.highest[seat]}`,
    );
  const side = (seat) =>
    html(
      "div",
      { class: `sl-side${card.striker === seat ? " sl-striker" : ""}` },
      html("span", { class: "sl-name" }, `${card.striker === seat ? "▶ " : ""}${card.players[seat]}`),
      html("strong", { class: "sl-figure", "data-score": seat }, card.scores[seat]),
      html("span", { class: "sl-small" }, notes(seat)),
    );
  const count = dotted(card.partner && `${card.partner} to play`, `break ${card.break}`, card.left, card.needs);
  node.replaceChildren(side(0), side(1), html("div", { class: "sl-left" }, count));
}

function drawCalls(node, calls) {
  node.replaceChildren(...calls.toReversed().map((words, n) => html("div", { class: n ? "sl-small" : "sl-call" }, words)));
}

// The colour named, or Sinuca's penalty shot. Taps on the table set the same two fields.
function callBar(link, cloth) {
  const [ball, pocket] = ["ball", "pocket"].map((key) =>
    html("select", { onchange: ({ target }) => link.update({ [key]: target.value || null }) }),
  );
  const labels = [labelled("Nominate", ball), labelled("Penalty shot to", pocket)];
  link.watch(["_scene", "_view"], () => {
    const { nominees, penalty } = link.get("_view");
    const names = penalty ? Object.keys(link.scene.balls).filter((name) => name !== "white") : nominees;
    const pockets = Object.fromEntries(cloth.table.pockets.map(({ name, words }) => [name, words]));
    setChoices(ball, { "": "as aimed", ...byName(names) }, link.scene.ball ?? "");
    setChoices(pocket, { "": "none: a free shot", ...pockets }, link.scene.pocket ?? "");
    labels[0].hidden = !names.length;
    labels[1].hidden = !penalty;
    pocket.disabled = !link.scene.ball;
  });
  return labels;
}

function codeBox(link, label) {
  const box = html("input", { type: "text", size: 14, placeholder: "paste it here" });
  const send = (code) => {
    if (code.trim()) link.ask("paste", { code });
    box.value = "";
  };
  box.addEventListener("keydown", ({ key }) => key === "Enter" && send(box.value));
  box.addEventListener("paste", (event) => {
    event.preventDefault();
    send(event.clipboardData.getData("text"));
  });
  return labelled(label, box);
}

function postBar(link) {
  const own = html("input", { type: "text", size: 14, readonly: "", onfocus: () => own.select() });
  const copy = button("Copy", () => (own.select(), navigator.clipboard?.writeText(own.value)));
  const sending = html("span", { class: "sl-bar" }, labelled("Code to send", own), copy);
  const bar = html("div", { class: "sl-bar" }, sending, codeBox(link, "Friend's code"));
  link.watch(["_view"], () => {
    const { postal, code } = link.get("_view");
    [bar.hidden, sending.hidden, own.value] = [!postal, !code, code];
  });
  return bar;
}

function newGamePanel(link) {
  const { tables, cueing } = link.get("_options");
  const fields = {};
  const choice = (text, key, choices, value) => {
    fields[key] = html("select");
    setChoices(fields[key], choices, value);
    return labelled(text, fields[key]);
  };
  const eachSide = (attributes) => [0, 1].map(() => html("input", attributes));
  const [names, partners] = [{}, { placeholder: "none" }].map((more) => eachSide({ type: "text", size: 9, maxlength: 80, ...more }));
  const handicaps = eachSide({ type: "number", min: 0, max: 999, step: 1, placeholder: "0" });
  const start = () => {
    const values = Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.value]));
    const reds = values.rules === "sinuca" ? 1 : +values.reds;
    const typed = (boxes) => boxes.map(({ value }) => value);
    const sides = { players: typed(names), partners: typed(partners), handicap: typed(handicaps).map(Number) };
    link.ask("new", { ...values, reds, best_of: +values.best_of, ...sides });
    panel.hidden = true;
  };
  const panel = html(
    "div",
    { class: "sl-bar sl-new", hidden: "" },
    choice("Opponent", "opponent", OPPONENTS, "normal"),
    choice("Rules", "rules", { club: "club", wpbsa: "WPBSA", sinuca: "Sinuca" }, "club"),
    choice("Reds", "reds", byName([6, 10, 15]), 6),
    choice("Table", "table", { "": "the rules' own", ...byName(tables) }, ""),
    choice("Length", "best_of", { 1: "one frame", 3: "best of three" }, 1),
    choice("Your cueing", "cueing", { "": "exact", ...byName(cueing) }, ""),
    labelled("Your name", names[0]),
    labelled("Their name", names[1]),
    labelled("Your partner", partners[0]),
    labelled("Their partner", partners[1]),
    labelled("Your handicap", handicaps[0]),
    labelled("Their handicap", handicaps[1]),
    button("Start", start, { class: "sl-main" }),
    codeBox(link, "Or join a friend with their first code"),
  );
  fields.rules.addEventListener("change", () => (fields.reds.disabled = fields.rules.value === "sinuca"));
  link.onRequest("reel", () => (panel.hidden = true));
  return panel;
}
