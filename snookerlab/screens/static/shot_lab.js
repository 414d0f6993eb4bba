import { drawCard } from "./card.js";
import { Cloth } from "./cloth.js";
import { Cue } from "./cue.js";
import { bar, button, byName, html, labelled, numberBox, same, setChoices } from "./dom.js";
import { Editing } from "./editing.js";
import { Filming } from "./filming.js";
import { area, dialog, head, tabs, undoButtons, wordsLine } from "./frame.js";
import { showGuide } from "./guide.js";
import { keptItems } from "./kept.js";
import { adviceList, headline, heatLine, potMap } from "./overlays.js";
import { Playback } from "./playback.js";
import { Tracing } from "./tracing.js";

function choices(link, shoot) {
  const choose = (setting, value) => link.ask("choose", { setting, value }, { assume: { settings: { ...link.get("settings"), [setting]: value } } });
  const choice = (text, key, offered = () => link.get("choices")[key], read = String) => {
    const select = html("select", { onchange: () => choose(key, read(select.value)) });
    link.watch(["settings", "choices", "sides"], () => setChoices(select, offered(), link.get("settings")[key]));
    return labelled(text, select);
  };
  const score = (side) => {
    const box = numberBox({ min: 0, max: 999 }, (points) => choose("scores", link.get("settings").scores.with(side, points)));
    const label = labelled(`Score ${side + 1}`, box);
    link.watch(["settings", "sides"], () => {
      box.show(link.get("settings").scores[side]);
      label.firstChild.textContent = `${link.get("sides")[side]}'s score`;
    });
    return label;
  };
  const players = () => byName(link.get("choices").player);
  const form = html(
    "div",
    { class: "sl-form" },
    score(0),
    score(1),
    choice("At the table", "striker", () => ({ ...link.get("sides") }), Number),
    choice("Then", "then"),
    choice("Player", "player", players),
    choice("Opponent", "opponent", () => ({ "": "an equal", ...players() })),
    choice("Heatmap", "heat"),
  );
  return [choice("Ball on", "on"), form, bar(button("Suggest strokes", () => link.ask("suggest"), { class: "sl-main" }), button("Play this stroke", shoot))];
}

// Python owns the stroke. A change to it is shown here at once, and gives way to Python's answer.
function labCue(link, cloth, played) {
  const change = (changes, { dragging = false }) => {
    const stroke = link.get("stroke");
    const assumed = { ...stroke, shot: { ...stroke.shot, ...changes }, ...("aim" in changes && { follow: false, nominated: null }) };
    link.preview("aim", { layout: link.get("layout"), changes, dragging }, { assume: { stroke: assumed } });
    link.changed(["touched"]);
  };
  const shoot = () => link.ask("shoot", { layout: link.get("layout"), shot: cue.shot, balls: link.get("balls") }, { done: (reply) => queueMicrotask(() => played(reply)) });
  const cue = new Cue(link, cloth, { key: "stroke", change, shoot });
  return cue;
}

// A ball and then a pocket, by pointer or by Enter, lines up that pot.
function usePockets(link, cloth) {
  const potInto = (pocket) => {
    const [pot, possible] = [[cloth.selected, pocket], pocket && cloth.selected !== "white" && cloth.selected in link.get("balls")];
    if (possible) link.ask("aim", { layout: link.get("layout"), changes: { pot } }, { assume: { stroke: { ...link.get("stroke"), pot, follow: true } } });
    return possible;
  };
  cloth.pocketsWork = true;
  cloth.draw();
  cloth.svg.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key) || event.shiftKey || event.ctrlKey || event.metaKey) return;
    if (event.target.dataset.ball) cloth.layers.pockets.firstChild.focus({ preventScroll: true });
    else potInto(event.target.dataset.pocket);
    event.preventDefault();
  });
  return (event) => potInto(cloth.pocketAt(event, link.get("balls"), cloth.selected));
}

// Shooting moves the lab on at once. This only shows how the balls got there.
function replay(link, cloth, root) {
  let left = null; // the balls that the stroke left
  const stop = () => {
    playback.stop();
    root.dataset.replaying = false;
    cloth.show(link.get("balls"));
  };
  const onSeek = (partWay) => {
    root.dataset.replaying = partWay;
    if (!partWay) cloth.show(link.get("balls"));
  };
  const back = button("Back", () => (stop(), link.ask("undo")));
  const playback = new Playback(link, cloth, { onSeek, buttons: [back, button("Play on", stop, { class: "sl-next" })] });
  link.watch(["balls", "layout"], () => same(left, [link.get("layout"), link.get("balls")]) || stop());
  link.watch(["touched", "settings"], stop);
  link.watch(["status"], () => link.get("status")?.error && stop()); // its words take the replay's place
  const play = ({ trajectory, layout }) => {
    if (!trajectory || layout !== link.get("layout") || link.get("status")?.error) return;
    left = [layout, link.get("balls")];
    playback.play(trajectory);
  };
  return { node: playback.node, play, stop, isRunning: () => root.dataset.replaying === "true" };
}

export function shotLab(link, root) {
  const cloth = new Cloth(link);
  const filming = new Filming(link, cloth);
  const [editing, tracing, playback] = [new Editing(link, cloth), new Tracing(link, cloth, root, filming), replay(link, cloth, root)];
  const cue = labCue(link, cloth, playback.play);
  showGuide(link, cloth, cue, (drawnFor) => same(drawnFor, { shot: cue.shot, balls: link.get("balls") }), () => link.get("balls"));
  const potAt = usePockets(link, cloth);
  cloth.onDrag((event) => {
    if (playback.isRunning()) return playback.stop();
    if (link.get("mode") === "setup") return editing.drag(event);
    return editing.drag(event, () => potAt(event)) ?? (potAt(event) ? {} : cue.drag(event));
  });
  const take = ({ shot, pot, white, nominated = null }) => {
    const stroke = { shot, pot, follow: false, nominated };
    link.ask("take", { layout: link.get("layout"), stroke, white }, { assume: { stroke, balls: { ...link.get("balls"), white } } });
  };

  const [card, prompt, call] = [area("card"), area("prompt"), html("div", { class: "sl-call", "aria-live": "polite" })];
  link.watch(["settings", "sides", "standing", "call"], () => {
    const { scores, striker } = link.get("settings");
    drawCard(card, { players: link.get("sides"), scores, striker });
    [prompt.textContent, call.textContent] = [link.get("standing"), link.get("call")];
  });
  const [figure, frameChance] = headline(link);
  const more = () => [link.get("guide").words, figure.lastChild.textContent, frameChance.textContent];
  const usual = () => (link.get("mode") === "setup" ? "" : (link.get("guide").words ?? ""));
  const [words, inFull] = wordsLine(link, { keys: ["guide", "mode"], usual, more });
  const only = (modes, ...children) => html("div", { class: "sl-stack", "data-for": modes }, ...children);
  const [ballOn, form, suggest] = choices(link, cue.shoot);
  const [kept, keptDialogs] = keptItems(link, (text, action) => button(text, () => (options.close(), action())), { what: "positions", links: false });
  const options = dialog("Position", html("div", { class: "sl-form" }, kept));
  const modes = tabs(link, root, { setup: "Set up", play: "Play", analyse: "Analyse" }, link.get("tracing") ? "setup" : "play");
  root.classList.add("sl-lab");
  return [
    head(link, modes, bar(undoButtons(link, (what) => link.ask(what)), kept.length > 0 && button("⋯", options.open, { "aria-label": "Menu" }))),
    cloth.node,
    area("side", filming.panel(), editing.panel(tracing), only("play", cue.panel()), html("div", { class: "sl-asking", "data-for": "analyse" }, suggest), only("analyse", adviceList(link, take)), only("setup analyse", ballOn), only("analyse", form, heatLine(link, cloth)), potMap(link, cue)),
    area("foot", only("play analyse", area("standing", prompt, card), figure, frameChance), area("lastly", call, words, playback.node)),
    tracing.dialog,
    options,
    ...keptDialogs,
    inFull,
  ];
}
