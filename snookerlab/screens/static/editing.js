// Moving, adding and removing balls. A ball moves here at once, and Python has the last word.

import { bar, button, codeBox, html, labelled, redraw, strayed, typedBox } from "./dom.js";
import { fileButton } from "./frame.js";
import { nearestPlace, othersThan } from "./placing.js";

const SNAP = 7; // px
const NUDGE = { usual: 0.005, fine: 0.001 }; // m

export class Editing {
  constructor(link, cloth) {
    this.link = link;
    this.cloth = cloth;
    this.snapping = html("input", { type: "checkbox", checked: "" });
    this.place = typedBox({ type: "text", size: 16, placeholder: "x, y in mm, or words", "aria-label": "Place" }, (text) =>
      link.ask("place", { ball: this.described, text }, { done: ({ error }) => error || this.describe() }),
    );
    this.chosen = html("span", { class: "sl-chosen" });
    this.removal = button("Remove", () => this.remove(cloth.selected));
    this.tray = html("span", { class: "sl-tray", role: "group", "aria-label": "Add a ball" });
    cloth.onSelect = () => this.describe();
    cloth.svg.addEventListener("keydown", (event) => this.onKey(event));
    cloth.svg.addEventListener("focusin", ({ target }) => target.dataset.ball && cloth.select(target.dataset.ball));
    link.watch(["balls"], () => {
      cloth.show(this.balls);
      this.describe();
    });
  }

  get balls() {
    return this.link.get("balls");
  }

  move(name, wanted, { snap = 0, dragging = false } = {}) {
    const place = nearestPlace(this.cloth.table, othersThan(this.balls, name), wanted, snap);
    if (place) this.put(name, place, dragging);
  }

  put(ball, place, dragging = false) {
    const balls = { ...this.balls, [ball]: place };
    if (!place) delete balls[ball];
    this.link[dragging ? "preview" : "ask"]("move", { ball, place, dragging }, { assume: { balls } });
  }

  add(name) {
    const { spots, width, length } = this.cloth.table;
    this.move(name, spots[name] ?? (name === "white" ? [0.58 * width, spots.brown[1]] : [0.35 * width, 0.7 * length]));
    if (name in this.balls) this.cloth.disc(name).focus({ preventScroll: true });
  }

  remove(name) {
    this.cloth.svg.focus({ preventScroll: true });
    this.put(name, null);
    this.cloth.select(null);
  }

  // The handlers for dragging the ball under a pointer, if there is one. A press that does not
  // move the ball is a tap, which `tapped` may claim for something else.
  drag(event, tapped = () => false) {
    const { cloth } = this;
    const name = cloth.ballAt(event, this.balls);
    if (!name) return null;
    const select = () => {
      cloth.disc(name).focus({ preventScroll: true });
      cloth.select(name);
    };
    const [from, grabbed] = [this.balls[name], cloth.pointAt(event)];
    let moved = false;
    return {
      move: (now) => {
        if (!moved && !strayed(event, now)) return;
        if (!moved) select();
        moved = true;
        const wanted = cloth.pointAt(now).map((value, axis) => value + from[axis] - grabbed[axis]);
        const snap = this.snapping.checked && !now.altKey ? SNAP * cloth.metresPerPixel : 0;
        this.move(name, wanted, { snap, dragging: true });
      },
      end: (cancelled) => {
        if (moved) this.put(name, cancelled ? from : this.balls[name]);
        else if (!cancelled && !tapped()) select();
      },
    };
  }

  onKey(event) {
    const name = event.target.dataset.ball;
    const arrow = this.cloth.arrow(event.key);
    if (name && arrow) {
      const step = event.shiftKey ? NUDGE.fine : NUDGE.usual;
      this.move(name, this.balls[name].map((value, axis) => value + step * arrow[axis]));
    } else if (name && ["Delete", "Backspace"].includes(event.key)) this.remove(name);
    else if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey)) this.link.ask(event.shiftKey ? "redo" : "undo");
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  describe() {
    const name = this.cloth.selected in this.balls ? this.cloth.selected : null;
    if (name !== this.described) this.place.blur(); // what was typed there is for the last ball
    this.described = name;
    this.chosen.textContent = name ?? "no ball";
    this.place.disabled = this.removal.disabled = !name;
    this.place.show(name ? this.balls[name].map((value) => +(value * 1000).toFixed(1)).join(", ") : "");
    const { looks } = this.cloth.table;
    const missing = Object.keys(looks).filter((ball) => !(ball in this.balls));
    const offered = missing.filter((ball) => !ball.startsWith("red") || ball === missing.find((b) => b.startsWith("red")));
    redraw(this.tray, offered, () =>
      offered.map((ball) => {
        const kind = ball.replace(/\d+/, "");
        const dot = html("i", { style: `background: ${looks[ball].colour}` });
        return button([dot, kind], () => this.add(ball), { "aria-label": `Add ${kind}` });
      }),
    );
  }

  panel(tracing) {
    const { link } = this;
    const groups = Object.entries(link.get("starts")).map(([label, names]) =>
      html("optgroup", { label }, names.map((name) => html("option", {}, name))),
    );
    const start = html("select", { "aria-label": "Start from" }, html("option", { value: "" }, "Start from…"), groups);
    start.addEventListener("change", () => {
      link.ask("start", { name: start.value });
      start.value = "";
    });
    const showCode = () => code.show(link.get("code"));
    const code = codeBox((text) => link.ask("paste", { code: text }, { done: showCode }), { title: "Copy this, or paste a code here" });
    code.addEventListener("focus", () => code.select());
    link.watch(["code"], showCode);
    return html(
      "div",
      { class: "sl-stack", "data-for": "setup" },
      bar(start, this.tray),
      tracing.panel(),
      bar(this.chosen, this.place, this.removal, html("label", {}, this.snapping, "Snap")),
      bar(
        button("Save", () => link.ask("save")),
        fileButton(link, "Load", 1e6),
        button("Export PNG", () => link.ask("export")),
        labelled("Code", code),
      ),
    );
  }
}
