// The cue: aim, pace, spin and elevation.

import { button, clamp, fill, html, labelled, numberBox, onDrag, pointIn, strayed, svg } from "./dom.js";
import { loupe } from "./guide.js";

const PACE = { slowest: 0.1, fastest: 8 }; // m/s
const FINE_AIMS = [[0.5, "◀◀"], [0.02, "◀"], [-0.02, "▶"], [-0.5, "▶▶"]]; // degrees to the left

// Pace goes as the square of the pull, which leaves more of the bar for soft strokes.
const paceAt = (share) => +(PACE.slowest + (PACE.fastest - PACE.slowest) * clamp(share, 0, 1) ** 2).toFixed(2);
const shareOf = (speed) => Math.sqrt(clamp((speed - PACE.slowest) / (PACE.fastest - PACE.slowest), 0, 1));

export const bearing = (from, to) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

export class Cue {
  // It holds no stroke. `key` names the one in the link that it shows, and `change` passes any of a
  // shot's fields on to that stroke's owner.
  constructor(link, cloth, { key, change, shoot }) {
    Object.assign(this, { link, cloth, key, change, shoot });
  }

  get shot() {
    return this.link.get(this.key).shot;
  }

  settle() {
    this.change({}, {});
  }

  set(changes, how = {}) {
    this.change(changes, how);
  }

  // A `fine` change of aim is one that adjusts the same stroke.
  aim(degrees, how = {}) {
    this.set({ aim: ((degrees % 360) + 360) % 360 }, how);
  }

  // Aims at the pointer. A finger that only scrolls or pinches changes nothing.
  drag(event, { tap = true } = {}) {
    const before = this.shot.aim;
    const at = (now) => this.cloth.shown.white && this.aim(bearing(this.cloth.shown.white, this.cloth.pointAt(now)), { dragging: true });
    let moved = false;
    if (tap && event.pointerType !== "touch") at(event);
    return {
      yields: true,
      move: (now) => (moved ||= strayed(event, now)) && at(now),
      end: (cancelled) => {
        if (cancelled) return this.shot.aim !== before && this.aim(before);
        if (tap && !moved) at(event);
        this.settle();
      },
    };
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
      return { move, end: () => this.settle() };
    });
    face.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: [-0.1, 0], ArrowRight: [0.1, 0], ArrowUp: [0, 0.1], ArrowDown: [0, -0.1] }[event.key];
      if (!step) return;
      event.preventDefault();
      spin(this.shot.side + step[0], this.shot.top + step[1]);
    });
    const words = html("div", { class: "sl-small" });
    this.link.watch([this.key], () => {
      const { side, top } = this.shot;
      fill(tip, { cx: side / 2, cy: -top / 2 }, []);
      words.textContent = [top && (top > 0 ? "high" : "low"), side && (side > 0 ? "right" : "left")].filter(Boolean).join(" ") || "plain ball";
    });
    return html("div", { class: "sl-spin" }, face, words);
  }

  // It is pulled down in a narrow strip, and otherwise to the left.
  pullBack() {
    const stick = html("div", { class: "sl-stick" });
    const track = html("div", { class: "sl-pull", title: "Pull the cue back and let go" }, stick, html("span", {}, "pull and let go"));
    onDrag(track, (event) => {
      const [before, down] = [this.shot.speed, track.closest(".sl-tall")];
      let share = 0;
      return {
        move: (now) => {
          const pulled = down ? (now.clientY - event.clientY) / (0.3 * down.clientHeight) : (event.clientX - now.clientX) / (0.7 * track.clientWidth);
          share = clamp(pulled, 0, 1);
          stick.style.translate = down ? `0 ${70 * share}%` : `${-70 * share}%`;
          this.set({ speed: paceAt(share) }, { dragging: true });
        },
        end: (cancelled) => {
          stick.style.translate = "";
          if (!cancelled && share > 0.04) this.shoot();
          else this.set({ speed: before });
        },
      };
    });
    return track;
  }

  panel() {
    const isTheAim = (typed) => Math.abs(((typed % 360) + 360) % 360 - this.shot.aim) < 1e-9;
    const aim = numberBox({ step: "any", "aria-label": "Aim" }, (degrees) => {
      this.aim(degrees);
      // An aim is refused while the balls are moving, and leaving the box puts the true one back.
      if (!isTheAim(degrees)) aim.blur();
    });
    const nudges = FINE_AIMS.map(([turn, mark]) =>
      button(mark, () => this.aim(this.shot.aim + turn, { fine: true }), { "aria-label": `Aim ${Math.abs(turn)}° ${turn > 0 ? "left" : "right"}` }),
    );
    const slider = (range, changes) => {
      const node = html("input", { type: "range", min: 0, ...range, onchange: () => this.settle() });
      node.addEventListener("input", () => this.set(changes(+node.value), { dragging: true }));
      return node;
    };
    const pace = slider({ max: 1, step: 0.005 }, (share) => ({ speed: paceAt(share) }));
    const raise = slider({ max: 80 }, (elevation) => ({ elevation }));
    const [paceWords, raiseWords] = [html("output"), html("output")];
    this.link.watch([this.key, "table"], () => {
      const { speed, elevation } = this.shot;
      const [word] = this.link.get("table").paces.find(([, most]) => speed <= most);
      aim.show(this.shot.aim.toFixed(2), isTheAim);
      aim.dataset.shot = JSON.stringify(this.shot);
      pace.value = shareOf(speed);
      raise.value = elevation;
      paceWords.textContent = `${word}, ${+speed.toFixed(2)} m/s`;
      raiseWords.textContent = elevation ? `cue raised ${Math.round(elevation)}°` : "cue level";
      pace.setAttribute("aria-valuetext", paceWords.textContent);
    });
    return html(
      "div",
      { class: "sl-cue" },
      html("div", { class: "sl-sight" }, loupe(this.link, this.cloth, this), this.viewButton),
      this.face(),
      html("div", { class: "sl-aim" }, nudges.slice(0, 2), aim, nudges.slice(2)),
      html("div", { class: "sl-slider" }, labelled("Pace", pace), paceWords),
      html("div", { class: "sl-slider" }, labelled("Elevation", raise), raiseWords),
      this.pullBack(),
      button("Shoot", () => this.shoot(), { class: "sl-main sl-shoot" }),
    );
  }
}
