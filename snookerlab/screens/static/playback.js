// The playback of a whole shot.

import { button, html } from "./dom.js";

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
export class Playback {
  constructor(link, cloth, { onEnd = () => {}, onSeek = () => {}, buttons = [] } = {}) {
    Object.assign(this, { cloth, onEnd, onSeek });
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
    this.onSeek(this.time < this.trajectory.duration);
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

  stop() {
    if (!this.trajectory) return;
    this.pause();
    this.trajectory = null;
    this.node.hidden = true;
  }
}
