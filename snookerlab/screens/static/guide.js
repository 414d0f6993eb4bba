// The guide that Python draws for the present stroke, and the playback of a whole shot.

const NOT_ON = "#ff4d4d";

function showGuide(link, cloth) {
  const draw = () => {
    const { paths = {}, stops = [], ghost, fair, stamp } = link.get("_guide");
    const { radius: r, looks } = cloth.table;
    const white = fair ? "#fff" : NOT_ON;
    const ring = ([cx, cy], stroke, more) => svg("circle", { cx, cy, r, stroke, class: "sl-line", ...more });
    const parts = Object.entries(paths).flatMap(([ball, points]) => {
      const stroke = ball === "white" ? white : looks[ball].colour;
      const dashes = ball === "white" && !fair ? "7 4" : undefined;
      const line = svg("path", { d: pathOf(points), class: "sl-line", stroke, "stroke-dasharray": dashes, "data-path": ball });
      return stops.includes(ball) ? [line, ring(points.at(-1), stroke)] : [line];
    });
    cloth.layers.guide.replaceChildren(...parts, ...(ghost ? [ring(ghost, white, { "stroke-dasharray": "3 2" })] : []));
    Object.assign(cloth.layers.guide.dataset, { stamp, fair: Boolean(fair) });
  };
  link.watch(["_guide", "_table"], draw);
}

function placesAt({ start, legs, drops }, time) {
  const places = {};
  for (const [ball, place] of Object.entries(start)) {
    if (time >= (drops[ball] ?? Infinity)) continue;
    const leg = legs[ball].findLast(([t]) => t <= time);
    const [t, x, y, vx, vy, ax, ay] = leg ?? [time, ...place, 0, 0, 0, 0];
    const dt = time - t;
    places[ball] = [x + (vx + (ax * dt) / 2) * dt, y + (vy + (ay * dt) / 2) * dt];
  }
  return places;
}

// Runs in the browser alone, from a trajectory that was sent once.
class Playback {
  constructor(link, cloth, { onEnd = () => {}, buttons = [] } = {}) {
    Object.assign(this, { link, cloth, onEnd });
    this.scrubber = html("input", { type: "range", min: 0, step: "any", "aria-label": "Time" });
    this.scrubber.addEventListener("input", () => {
      this.pause();
      this.seek(+this.scrubber.value);
    });
    this.clock = html("output");
    this.toggle = button("Play", () => (this.frame ? this.pause() : this.resume()));
    this.node = html("div", { class: "sl-bar sl-playback", hidden: "" }, this.toggle, this.scrubber, this.clock, buttons);
    link.cleanups.push(() => this.pause());
  }

  play(trajectory) {
    this.trajectory = trajectory;
    this.scrubber.max = trajectory.duration;
    this.node.hidden = false;
    this.seek(0);
    this.resume();
  }

  seek(time) {
    this.time = Math.min(time, this.trajectory.duration);
    this.scrubber.value = this.time;
    this.clock.textContent = `${this.time.toFixed(1)} s`;
    this.cloth.show(placesAt(this.trajectory, this.time));
  }

  resume() {
    this.pause();
    const { duration } = this.trajectory;
    const began = performance.now() - 1000 * (this.time < duration ? this.time : 0);
    const tick = () => {
      this.seek((performance.now() - began) / 1000);
      if (this.time < duration) this.frame = requestAnimationFrame(tick);
      else {
        this.pause();
        this.onEnd();
      }
    };
    this.toggle.textContent = "Pause";
    this.frame = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.toggle.textContent = "Play";
  }

  // Back to the balls as they are set.
  stop() {
    if (!this.trajectory) return;
    this.pause();
    this.trajectory = null;
    this.node.hidden = true;
    this.cloth.show(this.link.scene.balls);
  }
}
