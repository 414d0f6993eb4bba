import { Cloth } from "./cloth.js";
import { Cue } from "./cue.js";
import { bar, button, byName, html, labelled, same, setChoices, typedBox } from "./dom.js";
import { Editing } from "./editing.js";
import { area, head, statusLine, tabs } from "./frame.js";
import { showGuide } from "./guide.js";
import { adviceList, headline, heatLine, potMap } from "./overlays.js";
import { Playback } from "./playback.js";
import { Tracing } from "./tracing.js";

function choices(link, shoot) {
  const choose = (setting, value) => link.ask("choose", { setting, value }, { assume: { settings: { ...link.get("settings"), [setting]: value } } });
  const choice = (text, key, offered = () => link.get("choices")[key]) => {
    const select = html("select", { onchange: () => choose(key, select.value) });
    link.watch(["settings", "choices"], () => setChoices(select, offered(), link.get("settings")[key]));
    return labelled(text, select);
  };
  const score = (side) => {
    const box = typedBox({ type: "number", min: 0, max: 999 }, (text) => choose("scores", link.get("settings").scores.with(side, +text)));
    const label = labelled(`Score ${side + 1}`, box);
    link.watch(["settings", "sides"], () => {
      box.show(link.get("settings").scores[side]);
      label.firstChild.textContent = link.get("sides")[side];
    });
    return label;
  };
  const players = () => byName(link.get("choices").player);
  const form = html(
    "div",
    { class: "sl-form" },
    choice("Player", "player", players),
    choice("Opponent", "opponent", () => ({ "": "an equal", ...players() })),
    score(0),
    score(1),
    choice("Then", "then"),
    choice("Heatmap", "heat"),
    button("Suggest strokes", () => link.ask("suggest"), { class: "sl-main" }),
    button("Play this stroke", shoot),
  );
  return [choice("Ball on", "on"), form];
}

// A ball and then a pocket, by pointer or by Enter, lines up that pot.
function usePockets(link, cloth, cue) {
  const potInto = (pocket) => {
    const possible = pocket && cloth.selected !== "white" && cloth.selected in link.get("balls");
    if (possible) cue.lineUp({ pot: [cloth.selected, pocket], follow: true });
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
  return potInto;
}

export function shotLab(link, root) {
  const cloth = new Cloth(link);
  const editing = new Editing(link, cloth);
  const tracing = new Tracing(link, cloth, root);
  link.watch(["stroke"], () => (link.get("stroke").by !== link.name || !link.get("lined")) && link.set({ lined: link.get("stroke") }));
  const signed = (stroke) => ({ ...stroke, by: link.name });
  let played;
  const stop = () => {
    playback.stop();
    cloth.show(link.get("balls"));
  };
  const play = (reply) => reply.trajectory && same(reply.trajectory.start, link.get("balls")) && playback.play((played = reply).trajectory);
  const cue = new Cue(link, cloth, {
    shoot: () => link.ask("shoot", { stroke: signed(cue.stroke) }, { done: (reply) => queueMicrotask(() => play(reply)) }),
    tell: (stroke, dragging) => link.preview("aim", { stroke: signed(stroke), dragging }),
  });
  const playOn = () => link.ask("play_on", { stroke: played.stroke, code: played.code });
  const playback = new Playback(link, cloth, { buttons: [button("Back", stop), button("Play on from here", playOn)] });
  link.watch(["balls", "lined"], stop);
  showGuide(link, cloth);
  const potInto = usePockets(link, cloth, cue);
  cloth.onDrag((event) => {
    if (playback.trajectory) return stop();
    return editing.drag(event) ?? (link.get("mode") === "setup" ? null : potInto(cloth.pocketAt(event)) ? {} : cue.drag(event));
  });
  const take = ({ shot, pot, white }) => {
    if (!same(white, link.get("balls").white)) editing.put("white", white);
    cue.lineUp({ shot, pot, follow: false });
  };
  const words = html("div", { class: "sl-words", "aria-live": "polite" });
  link.watch(["guide"], () => (words.textContent = link.get("guide").words ?? ""));
  const only = (modes, ...children) => html("div", { class: "sl-stack", "data-for": modes }, ...children);
  const [ballOn, form] = choices(link, cue.shoot);
  return [
    head(link, tabs(link, root, { setup: "Set up", play: "Play", analyse: "Analyse" }, link.get("tracing") ? "setup" : "play"), bar(button("Undo", () => link.ask("undo")))),
    cloth.node,
    area("side", only("setup analyse", ballOn), editing.panel(tracing), only("play", cue.panel()), only("analyse", form, adviceList(link, take), heatLine(link, cloth)), potMap(link, cue)),
    area("foot", statusLine(link), playback.node, only("play analyse", headline(link), words)),
    tracing.dialog,
  ];
}
