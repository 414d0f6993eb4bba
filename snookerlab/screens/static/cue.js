// The cue: aim, pace, spin and elevation.

const PACE = { slowest: 0.1, fastest: 8 }; // m/s
const PACE_WORDS = [[1, "soft"], [2, "medium"], [3.5, "firm"], [Infinity, "power"]];
const FINE_AIMS = [[0.5, "◀◀"], [0.02, "◀"], [-0.02, "▶"], [-0.5, "▶▶"]]; // degrees to the left

// Pace goes as the square of the pull, which leaves more of the bar for soft strokes.
const paceAt = (share) => +(PACE.slowest + (PACE.fastest - PACE.slowest) * clamp(share, 0, 1) ** 2).toFixed(2);
const shareOf = (speed) => Math.sqrt(clamp((speed - PACE.slowest) / (PACE.fastest - PACE.slowest), 0, 1));

class Cue {
  constructor(link, cloth, shoot) {
    this.link = link;
    this.cloth = cloth;
    this.shoot = shoot;
  }

  // While a pot is being followed, Python's guide has the true aim.
  get shot() {
    const { shot, follow } = this.link.scene;
    return follow ? { ...shot, aim: this.link.get("_guide").aim ?? shot.aim } : shot;
  }

  set(changes, more = {}) {
    this.link.update({ shot: { ...this.link.scene.shot, ...changes }, ...more });
  }

  aim(degrees, more = {}) {
    this.set({ aim: ((degrees % 360) + 360) % 360 }, { follow: false, pot: this.link.get("_guide").pot ?? null, ...more });
  }

  pot(ball, pocket) {
    this.link.update({ pot: [ball, pocket], follow: true });
  }

  // The handlers for aiming at the pointer.
  drag(event) {
    const move = (now) => {
      const [white, point] = [this.link.scene.balls.white, this.cloth.pointAt(now)];
      if (white) this.aim((Math.atan2(point[1] - white[1], point[0] - white[0]) * 180) / Math.PI, { dragging: true });
    };
    move(event);
    return { move, end: () => this.link.update({ dragging: false }) };
  }

  // Pots the selected ball when a pocket is clicked, or has Enter pressed on it.
  usePockets() {
    const { cloth } = this;
    cloth.pocketsWork = true;
    cloth.draw();
    cloth.layers.pockets.addEventListener("keydown", (event) => {
      if (["Enter", " "].includes(event.key) && this.potInto(event.target.dataset.pocket)) event.preventDefault();
    });
    cloth.svg.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target.dataset.ball) cloth.layers.pockets.firstChild.focus();
    });
  }

  potInto(pocket) {
    const ball = this.cloth.selected;
    const possible = pocket && ball !== "white" && ball in this.link.scene.balls;
    if (possible) this.pot(ball, pocket);
    return possible;
  }

  face() {
    const tip = svg("circle", { r: 0.17, class: "sl-tip" });
    const face = svg(
      "svg",
      { viewBox: "-1.05 -1.05 2.1 2.1", class: "sl-face", tabindex: 0, role: "application", "aria-label": "Spin" },
      svg("circle", { r: 1, class: "sl-white" }),
      svg("path", { d: "M-1 0H1M0 -1V1M.5 0A.5 .5 0 1 0 -.5 0A.5 .5 0 1 0 .5 0", class: "sl-line", stroke: "#999" }),
      tip,
    );
    const spin = (side, top, more) => {
      const reach = Math.max(Math.hypot(side, top), 1);
      const tidy = (value) => (Math.abs(value) < 0.045 ? 0 : Math.trunc((value / reach) * 100 + Math.sign(value) * 1e-6) / 100);
      this.set({ side: tidy(side), top: tidy(top) }, more);
    };
    onDrag(face, (event) => {
      const move = (now) => spin(2 * pointIn(face, now)[0], -2 * pointIn(face, now)[1], { dragging: true });
      face.focus({ preventScroll: true });
      move(event);
      return { move, end: () => this.link.update({ dragging: false }) };
    });
    face.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: [-0.1, 0], ArrowRight: [0.1, 0], ArrowUp: [0, 0.1], ArrowDown: [0, -0.1] }[event.key];
      if (!step) return;
      event.preventDefault();
      spin(this.shot.side + step[0], this.shot.top + step[1]);
    });
    const words = html("div", { class: "sl-small" });
    this.link.watch(["_scene"], () => {
      const { side, top } = this.shot;
      fill(tip, { cx: side / 2, cy: -top / 2 }, []);
      words.textContent = side || top ? `side ${+side.toFixed(2)}, top ${+top.toFixed(2)}` : "plain ball";
    });
    return html("div", { class: "sl-spin" }, face, words);
  }

  pullBack() {
    const stick = html("div", { class: "sl-stick" });
    const track = html("div", { class: "sl-pull", title: "Pull the cue back and let go" }, html("span", {}, "pull and let go"), stick);
    onDrag(track, (event) => {
      const before = this.shot.speed;
      let share = 0;
      return {
        move: (now) => {
          share = clamp((event.clientX - now.clientX) / (0.7 * track.clientWidth), 0, 1);
          stick.style.translate = `${-70 * share}%`;
          this.set({ speed: paceAt(share) }, { dragging: true });
        },
        end: (cancelled) => {
          const played = !cancelled && share > 0.04;
          stick.style.translate = "";
          this.set(played ? {} : { speed: before }, { dragging: false });
          if (played) this.shoot();
        },
      };
    });
    return track;
  }

  panel() {
    const aim = html("input", { type: "number", step: "any", "aria-label": "Aim" });
    aim.addEventListener("change", () => Number.isFinite(aim.valueAsNumber) && this.aim(aim.valueAsNumber));
    const [left, right] = [FINE_AIMS.slice(0, 2), FINE_AIMS.slice(2)].map((steps) =>
      steps.map(([turn, mark]) =>
        button(mark, () => this.aim(this.shot.aim + turn), { "aria-label": `Aim ${Math.abs(turn)}° ${turn > 0 ? "left" : "right"}` }),
      ),
    );
    const pace = html("input", { type: "range", min: 0, max: 1, step: 0.005, oninput: () => this.set({ speed: paceAt(pace.value) }) });
    const raise = html("input", { type: "range", min: 0, max: 80, oninput: () => this.set({ elevation: +raise.value }) });
    const [paceWords, raiseWords] = [html("output"), html("output")];
    this.link.watch(["_scene", "_guide"], () => {
      const { speed, elevation } = this.shot;
      aim.value = this.shot.aim.toFixed(2);
      pace.value = shareOf(speed);
      raise.value = elevation;
      paceWords.textContent = `${PACE_WORDS.find(([most]) => speed <= most)[1]}, ${+speed.toFixed(2)} m/s`;
      raiseWords.textContent = elevation ? `${Math.round(elevation)}°` : "level";
      pace.setAttribute("aria-valuetext", paceWords.textContent);
    });
    return html(
      "div",
      { class: "sl-panel sl-cue" },
      this.face(),
      html(
        "div",
        { class: "sl-stack" },
        html("div", { class: "sl-bar sl-aim" }, left, aim, right),
        html("div", { class: "sl-slider" }, labelled("Pace", pace), paceWords),
        html("div", { class: "sl-slider" }, labelled("Elevation", raise), raiseWords),
        html("div", { class: "sl-bar sl-go" }, this.pullBack(), button("Shoot", this.shoot, { class: "sl-main" })),
      ),
    );
  }
}
