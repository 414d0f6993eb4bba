const COLOUR_NAMES = ["yellow", "green", "brown", "blue", "pink", "black"];

function choiceBar(link) {
  const choice = (text, key, choices) => {
    const select = html("select", { onchange: () => link.update({ [key]: select.value }) });
    link.watch(["_scene", "_options"], () => setChoices(select, choices(), link.scene[key]));
    return labelled(text, select);
  };
  const balls = { red: "a red", colour: "a colour", ...byName(COLOUR_NAMES) };
  const reds = () => byName(Object.keys(link.scene.balls).filter((ball) => ball.startsWith("red")));
  return html(
    "div",
    { class: "sl-bar" },
    choice("Player", "player", () => byName(link.get("_options").players)),
    choice("Ball on", "on", () => ({ "any ball": "any ball", ...balls })),
    choice("Then", "then", () => ({ "": "what is next", ...balls, ...reds() })),
    choice("Heatmap", "heat", () => link.get("_options").heatmaps),
    button("Suggest strokes", () => link.ask("suggest")),
  );
}

export default {
  render: (context) =>
    mount(context, (link) => {
      const cloth = new Cloth(link);
      const editing = new Editing(link, cloth);
      const cue = new Cue(link, cloth, () => link.ask("shoot"));
      const buttons = [button("Back", () => playback.stop()), button("Play on from here", () => link.ask("play_on"))];
      const playback = new Playback(link, cloth, { buttons });
      link.onRequest("play", ({ trajectory }) => playback.play(trajectory));
      link.watch(["_scene"], () => playback.stop());
      cue.usePockets();
      showGuide(link, cloth);
      onDrag(cloth.svg, (event) => {
        if (playback.trajectory) return playback.stop();
        return editing.drag(event) ?? (cue.potInto(cloth.pocketAt(event)) ? {} : cue.drag(event));
      });
      const words = html("div", { class: "sl-words", "aria-live": "polite" });
      link.watch(["_guide"], () => (words.textContent = link.get("_guide").words ?? ""));
      const stroke = html("div", { class: "sl-stack" }, cue.panel(), playback.node, words);
      return [
        editing.fileBar(),
        cloth.node,
        html("div", { class: "sl-panels" }, stroke, oddsPanel(link, cue)),
        statusLine(link),
        choiceBar(link),
        heatLine(link, cloth),
        adviceList(link),
        editing.ballBar(),
      ];
    }),
};
