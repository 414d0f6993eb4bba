// Moving, adding and removing balls. A ball moves here at once; Python only hears of it.

const SNAP = 7; // px
const NUDGE = { usual: 0.005, fine: 0.001 }; // m
const CLICK = 4; // px that a pointer may stray and still be a click

class Editing {
  constructor(link, cloth) {
    this.link = link;
    this.cloth = cloth;
    this.snapping = html("input", { type: "checkbox", checked: "" });
    this.place = html("input", { type: "text", size: 16, placeholder: "x, y in mm, or words" });
    this.place.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") link.ask("place", { ball: cloth.selected, text: this.place.value });
    });
    this.chosen = html("span", { class: "sl-chosen" });
    this.removal = button("Remove", () => this.remove(cloth.selected));
    this.tray = html("span", { class: "sl-tray", role: "group", "aria-label": "Add a ball" });
    cloth.onSelect = () => this.describe();
    cloth.svg.addEventListener("keydown", (event) => this.onKey(event));
    cloth.svg.addEventListener("focusin", ({ target }) => target.dataset.ball && cloth.select(target.dataset.ball));
    link.watch(["_scene"], () => {
      cloth.show(this.balls);
      this.describe();
    });
  }

  get balls() {
    return this.link.scene.balls;
  }

  move(name, wanted, { snap = 0, dragging = false } = {}) {
    const place = nearestPlace(this.cloth.table, othersThan(this.balls, name), wanted, snap);
    if (place) this.link.update({ balls: { ...this.balls, [name]: place }, dragging });
  }

  add(name) {
    const { spots, width, length } = this.cloth.table;
    this.move(name, spots[name] ?? (name === "white" ? [0.58 * width, spots.brown[1]] : [0.35 * width, 0.7 * length]));
    this.cloth.disc(name).focus({ preventScroll: true });
  }

  remove(name) {
    const { [name]: _, ...balls } = this.balls;
    this.link.update({ balls });
    this.cloth.select(null);
  }

  // The handlers for dragging the ball under a pointer, if there is one.
  drag(event) {
    const { cloth } = this;
    const name = cloth.ballAt(event, this.balls);
    if (!name) return null;
    cloth.disc(name).focus({ preventScroll: true });
    cloth.select(name);
    const [from, grabbed] = [this.balls[name], cloth.pointAt(event)];
    let moved = false;
    return {
      move: (now) => {
        moved ||= Math.hypot(now.clientX - event.clientX, now.clientY - event.clientY) > CLICK;
        if (!moved) return;
        const wanted = cloth.pointAt(now).map((value, axis) => value + from[axis] - grabbed[axis]);
        const snap = this.snapping.checked && !now.altKey ? SNAP * cloth.metresPerPixel : 0;
        this.move(name, wanted, { snap, dragging: true });
      },
      end: (cancelled) => {
        if (moved) this.link.update({ dragging: false, ...(cancelled && { balls: { ...this.balls, [name]: from } }) });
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
    else if (event.key === "z" && (event.ctrlKey || event.metaKey)) this.link.ask("undo");
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  describe() {
    const name = this.cloth.selected in this.balls ? this.cloth.selected : null;
    this.chosen.textContent = name ?? "no ball";
    this.place.disabled = this.removal.disabled = !name;
    this.place.value = name ? this.balls[name].map((value) => +(value * 1000).toFixed(1)).join(", ") : "";
    const { looks } = this.cloth.table;
    const missing = Object.keys(looks).filter((ball) => !(ball in this.balls));
    const offered = missing.filter((ball) => !ball.startsWith("red") || ball === missing.find((b) => b.startsWith("red")));
    if (this.tray.dataset.offered === String(offered)) return;
    this.tray.dataset.offered = offered;
    this.tray.replaceChildren(
      ...offered.map((ball) => {
        const kind = ball.replace(/\d+/, "");
        const dot = html("i", { style: `background: ${looks[ball].colour}` });
        return button([dot, kind], () => this.add(ball), { "aria-label": `Add ${kind}` });
      }),
    );
  }

  ballBar() {
    this.place.setAttribute("aria-label", "Place");
    const snap = html("label", {}, this.snapping, "Snap");
    return html("div", { class: "sl-bar" }, this.chosen, this.place, this.removal, snap, this.tray);
  }

  fileBar() {
    const { link } = this;
    const groups = Object.entries(link.get("_starts")).map(([label, names]) =>
      html("optgroup", { label }, names.map((name) => html("option", {}, name))),
    );
    const start = html("select", { "aria-label": "Start from" }, html("option", { value: "" }, "Start from…"), groups);
    start.addEventListener("change", () => {
      link.ask("start", { name: start.value });
      start.value = "";
    });
    const code = html("input", { type: "text", size: 9, onfocus: () => code.select(), title: "Copy this, or paste a code here" });
    code.addEventListener("keydown", ({ key }) => key === "Enter" && link.ask("paste", { code: code.value }));
    code.addEventListener("paste", ({ clipboardData }) => link.ask("paste", { code: clipboardData.getData("text") }));
    link.watch(["_code"], () => (code.value = link.get("_code")));
    return html(
      "div",
      { class: "sl-bar" },
      start,
      button("Undo", () => link.ask("undo")),
      this.cloth.zoomChoice(),
      button("Save", () => link.ask("save")),
      fileButton(link, "Load", ".toml,.csv,.tsv,.txt", 1e6),
      button("Picture", () => link.ask("export")),
      labelled("Code", code),
    );
  }
}
