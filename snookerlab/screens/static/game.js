const BETWEEN_STROKES = 700; // ms

// Python may be several strokes ahead. They are shown in turn, and only then the game as it stands.
class Reel {
  constructor(link, cloth, draw) {
    Object.assign(this, { cloth, draw, waiting: [] });
    this.playback = new Playback(link, cloth, { onEnd: () => this.settle(), buttons: [button("Skip", () => this.cut())] });
    link.onRequest("reel", ({ steps }) => {
      this.waiting.push(...steps);
      if (!this.step) this.next();
    });
    link.onRequest("cut", () => this.cut());
    link.cleanups.push(() => clearTimeout(this.timer));
  }

  next() {
    this.step = this.waiting.shift();
    if (!this.step) this.playback.stop();
    else if (this.step.trajectory) this.playback.play(this.step.trajectory);
    else this.settle();
    this.draw();
  }

  // The recorded outcome has the last word, whatever this machine's physics made of the stroke.
  settle() {
    this.cloth.show(this.step.balls);
    this.draw(this.step.card);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.next(), BETWEEN_STROKES);
  }

  cut() {
    clearTimeout(this.timer);
    this.waiting = [];
    this.next();
  }
}

// The nearest place in the D with room for the white.
function placeInTheD(table, balls, wanted) {
  const { spots, dRadius, baulkLine, radius } = table;
  const behind = [wanted[0], Math.min(wanted[1], baulkLine)];
  const shrink = Math.min(1, dRadius / (apart(behind, spots.brown) || 1));
  const inside = behind.map((value, axis) => spots.brown[axis] + (value - spots.brown[axis]) * shrink);
  const fits = (place) =>
    apart(place, spots.brown) <= dRadius + 1e-9 &&
    place[1] <= baulkLine &&
    Object.entries(balls).every(([ball, other]) => ball === "white" || apart(place, other) > 2 * radius + 1e-4);
  for (let reach = 0; reach < 4 * radius; reach += 0.002) {
    for (let turn = 0; turn < 2 * Math.PI; turn += Math.PI / 12) {
      const place = [inside[0] + reach * Math.cos(turn), inside[1] + reach * Math.sin(turn)];
      if (fits(place)) return place;
    }
  }
  return null;
}

function takeTheTable(link, cloth, cue, isFree) {
  const putWhite = (wanted) => {
    const white = placeInTheD(cloth.table, link.scene.balls, wanted);
    if (white) link.update({ balls: { ...link.scene.balls, white } });
  };
  const tap = (ball) => {
    const [{ nominees, penalty }, { white, [ball]: place }] = [link.get("_view"), link.scene.balls];
    const call = penalty || nominees.includes(ball) ? { ball } : nominees.length ? { ball: null } : {};
    cue.aim((Math.atan2(place[1] - white[1], place[0] - white[0]) * 180) / Math.PI, call);
  };
  onDrag(cloth.svg, (event) => {
    if (!isFree()) return null;
    const [{ inHand, penalty }, ball, pocket] = [link.get("_view"), cloth.ballAt(event, link.scene.balls), cloth.pocketAt(event)];
    if (ball === "white") return inHand ? { move: (now) => putWhite(cloth.pointAt(now)) } : null;
    if (ball) {
      tap(ball);
      let aiming = null;
      const strayed = (now) => Math.hypot(now.clientX - event.clientX, now.clientY - event.clientY) > 4;
      return { move: (now) => (aiming ? aiming.move(now) : strayed(now) && (aiming = cue.drag(now))) };
    }
    if (!(penalty && pocket && link.scene.ball)) return cue.drag(event);
    link.update({ pocket });
    return {};
  });
  cloth.svg.addEventListener("keydown", (event) => {
    const [ball, arrow] = [event.target.dataset.ball, cloth.arrow(event.key)];
    if (!ball || !isFree()) return;
    if (ball === "white" && arrow && link.get("_view").inHand) putWhite(link.scene.balls.white.map((v, axis) => v + 0.01 * arrow[axis]));
    else if (ball !== "white" && event.key === "Enter") tap(ball);
    else return;
    event.preventDefault();
  });
}

export default {
  render: (context) =>
    mount(context, (link) => {
      const cloth = new Cloth(link);
      const act = (what, more) => link.ask(what, { turn: link.scene.turn, ...more });
      const cue = new Cue(link, cloth, () => isFree() && act("shoot"));
      const isFree = () => link.get("_view").yours && !reel.step;

      const [card, calls] = [html("div", { class: "sl-card" }), html("div", { class: "sl-calls", "aria-live": "polite" })];
      const [prompt, choices] = [html("div", { class: "sl-prompt" }), html("span", { class: "sl-bar" })];
      const hint = button("Hint", () => link.ask("hint"));
      const controls = html("fieldset", {}, cue.panel(), html("div", { class: "sl-bar" }, callBar(link, cloth), hint, choices));
      const draw = (passing) => {
        const view = link.get("_view");
        const shown = reel.step ? passing : view.card;
        if (shown) {
          drawCard(card, shown);
          drawCalls(calls, shown.calls);
        }
        controls.disabled = !isFree();
        cloth.layers.guide.style.display = isFree() ? "" : "none";
        prompt.textContent = reel.step ? "" : view.prompt;
        const offered = isFree() ? view.choices.filter((choice) => choice in CHOICE_WORDS) : [];
        if (choices.dataset.offered !== String(offered)) {
          choices.dataset.offered = offered;
          choices.replaceChildren(...offered.map((choice) => button(CHOICE_WORDS[choice], () => act("choose", { choice }))));
        }
        cloth.selected = isFree() ? link.scene.ball : null;
        if (!reel.step) cloth.show(link.scene.balls);
      };
      const reel = new Reel(link, cloth, draw);
      link.watch(["_view", "_scene"], () => draw());
      showGuide(link, cloth);
      takeTheTable(link, cloth, cue, isFree);

      const options = newGamePanel(link);
      const full = html("input", { type: "checkbox", onchange: () => link.update({ full: full.checked }) });
      const bar = html(
        "div",
        { class: "sl-bar" },
        button("New game", () => (options.hidden = !options.hidden)),
        button("Undo", () => link.ask("undo")),
        button("Save", () => link.ask("save")),
        fileButton(link, "Resume", ".toml", 2e7),
        cloth.zoomChoice(),
        html("label", {}, full, "Full guide"),
      );
      const words = html("div", { class: "sl-stack sl-said" }, reel.playback.node, prompt, calls, postBar(link), statusLine(link));
      return [bar, options, card, cloth.node, html("div", { class: "sl-panels" }, words, controls)];
    }),
};
