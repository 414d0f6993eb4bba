// The table in SVG. Inside `this.world` the units are the library's: metres, with y up the table.

import { apart, button, clamp, html, onDrag, pointIn, svg } from "./dom.js";

const MOST_ZOOM = 8;
const SMALLEST_BALL = 11; // px across. On a phone the balls are drawn larger than life, until it is zoomed.

export const pathOf = (points) => `M${points.map((point) => point.join(" ")).join("L")}`;

export class Cloth {
  constructor(link) {
    this.link = link;
    this.zoom = 1;
    this.upright = false;
    this.discs = new Map();
    this.layers = Object.fromEntries(
      ["bed", "heat", "rubber", "plan", "pockets", "filmed", "guide", "line-of-aim", "balls"].map((name) => [name, svg("g", { class: `sl-${name}` })]),
    );
    this.world = svg("g", {}, Object.values(this.layers));
    this.svg = svg("svg", { class: "sl-cloth", role: "group", tabindex: -1, "aria-label": "Snooker table" }, this.world);
    this.zoomer = button("", () => this.look(this.zoom > 1 ? 1 : 2.5, this.focus?.() ?? this.centre), { class: "sl-zoom" });
    this.node = html("div", { class: "sl-table" }, this.svg, this.zoomer);
    const resizing = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width && contentRect.width < contentRect.height !== this.upright) {
        this.upright = !this.upright;
        this.draw();
      }
      this.sizeTheBalls();
    });
    resizing.observe(this.node);
    link.cleanups.push(() => resizing.disconnect());
    link.watch(["table"], () => this.draw());
  }

  get table() {
    return this.link.get("table");
  }

  // Either way of showing the table is its own inverse, so this also turns lettering right way up.
  get turn() {
    return this.upright ? "1 0 0 -1" : "0 1 1 0";
  }

  get metresPerPixel() {
    const { a, b } = this.world.getScreenCTM();
    return 1 / Math.hypot(a, b);
  }

  pointAt(event) {
    return pointIn(this.world, event);
  }

  // The direction on the table of an arrow key, if it is one.
  arrow(key) {
    const [right, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key] ?? [];
    if (right === undefined) return null;
    return this.upright ? [right, -down] : [down, right];
  }

  // The nearest ball that a finger or a mouse at this event could mean.
  ballAt(event, balls, { slack = 1 } = {}) {
    const reach = Math.max(this.table.radius, slack * (event.pointerType === "touch" ? 20 : 10) * this.metresPerPixel);
    const point = this.pointAt(event);
    const [nearest] = Object.keys(balls).sort((a, b) => apart(balls[a], point) - apart(balls[b], point));
    return nearest && apart(balls[nearest], point) <= reach ? nearest : null;
  }

  // The pocket that a tap means, once `chosen` is the ball to be potted. Another ball may be nearer.
  pocketAt(event, balls, chosen) {
    const point = this.pointAt(event);
    const slack = (event.pointerType === "touch" ? 20 : 8) * this.metresPerPixel;
    const pocket = this.table.pockets.find(({ centre, radius }) => apart(centre, point) < radius + slack);
    const ball = this.ballAt(event, balls);
    const onAnotherBall = pocket && ball && ball !== chosen && apart(balls[ball], point) < apart(pocket.centre, point);
    return onAnotherBall ? undefined : pocket?.name;
  }

  // `begin` takes one pointer's drags. A second finger cancels that, and pinches.
  onDrag(begin) {
    const [cancel, fingers] = [onDrag(this.svg, begin), new Map()];
    const spread = () => {
      const [a, b] = fingers.values();
      const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
      return [middle, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1];
    };
    const zoomAbout = (from, to, factor) => {
      const held = this.pointAt(from);
      this.look(this.zoom * factor, this.centre);
      const now = this.pointAt(to);
      this.look(this.zoom, this.centre.map((value, axis) => value + held[axis] - now[axis]));
    };
    this.svg.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) fingers.clear();
      if (fingers.set(event.pointerId, event).size > 1) cancel();
    });
    this.svg.addEventListener("pointermove", (event) => {
      if (!fingers.has(event.pointerId)) return;
      const before = fingers.size > 1 && spread();
      fingers.set(event.pointerId, event);
      if (before) zoomAbout(before[0], spread()[0], spread()[1] / before[1]);
    });
    for (const name of ["pointerup", "pointercancel"]) this.svg.addEventListener(name, (event) => fingers.delete(event.pointerId));
    const wheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomAbout(event, event, Math.exp(-clamp(event.deltaY, -30, 30) / 100));
    };
    this.svg.addEventListener("wheel", wheel, { passive: false });
  }

  // So many times life size, about a place on the table.
  look(zoom, centre) {
    const { width, length, rail } = this.table;
    this.zoom = clamp(zoom, 1, MOST_ZOOM);
    const halves = [width, length].map((size) => (size / 2 + rail) / this.zoom);
    this.centre = [width, length].map((size, axis) => clamp(centre[axis], halves[axis] - rail, size + rail - halves[axis]));
    const [[x, y], [dx, dy]] = [this.centre, halves];
    this.svg.setAttribute("viewBox", (this.upright ? [x - dx, -y - dy, 2 * dx, 2 * dy] : [y - dy, x - dx, 2 * dy, 2 * dx]).join(" "));
    this.zoomer.textContent = this.zoom > 1 ? "−" : "+";
    this.zoomer.setAttribute("aria-label", this.zoom > 1 ? "Whole table" : "Zoom in");
    this.sizeTheBalls();
  }

  sizeTheBalls() {
    const { width, height } = this.svg.viewBox.baseVal;
    const across = 2 * this.table.radius * Math.min(this.node.clientWidth / width, this.node.clientHeight / height);
    this.svg.style.setProperty("--larger", across ? Math.max(1, SMALLEST_BALL / across) : 1);
  }

  // Along the rail beside each pocket.
  pocketName({ name, words }) {
    const { width, length, colours } = this.table;
    const [row, side] = name.split("_");
    const [x, y] = [side === "left" ? -0.105 : width + 0.105, { top: length - 0.36, middle: length / 2 + 0.4, baulk: 0.42 }[row]];
    const transform = `matrix(${this.turn} ${x} ${y})${this.upright ? " rotate(-90)" : ""} scale(0.001)`;
    return svg("text", { transform, "font-size": 70, fill: colours.on_rail }, words.replace(/^the /, "").replace(/(left|right) pocket/, "$1"));
  }

  draw() {
    const { width, length, rail, colours, baulkLine, dRadius, spots } = this.table;
    this.look(this.zoom, this.centre ?? [0, 0]);
    this.world.setAttribute("transform", `matrix(${this.turn} 0 0)`);
    const bed = (margin, more) =>
      svg("rect", { x: -margin, y: -margin, width: width + 2 * margin, height: length + 2 * margin, ...more });
    this.layers.bed.replaceChildren(bed(rail, { fill: colours.rail, rx: 0.1 }), bed(0.06, { fill: colours.cloth }));
    this.layers.pockets.replaceChildren(
      ...this.table.pockets.map(({ name, words, centre: [cx, cy], radius: r }) =>
        svg("circle", { cx, cy, r, "data-pocket": name, role: "button", "aria-label": words, tabindex: this.pocketsWork ? 0 : false }),
      ),
    );
    const d = `M0 ${baulkLine}H${width}M${width / 2 - dRadius} ${baulkLine}a${dRadius} ${dRadius} 0 0 1 ${2 * dRadius} 0`;
    const sideways = this.upright ? "" : " rotate(-90)";
    this.layers.rubber.replaceChildren(
      ...this.table.cushions.map((points) => svg("path", { d: `${pathOf(points)}Z`, fill: colours.cushion })),
      ...this.table.pockets.map(({ hole }) => svg("polygon", { points: hole, fill: colours.pocket })),
      ...this.table.pockets.map((pocket) => this.pocketName(pocket)),
      svg("path", { d, class: "sl-line", stroke: colours.marking, "stroke-width": 1 }),
      ...Object.values(spots).map(([cx, cy]) => svg("circle", { cx, cy, r: 0.005, fill: colours.marking })),
      svg(
        "text",
        { transform: `matrix(${this.turn} ${width / 2} ${-0.105})${sideways} scale(0.001)`, "font-size": 70, fill: colours.on_rail },
        `BAULK · ${this.table.name} table`,
      ),
    );
    for (const disc of this.discs.values()) disc.remove();
    this.discs.clear();
    this.show(this.shown ?? {});
  }

  disc(name) {
    if (!this.discs.has(name)) {
      const { radius, looks } = this.table;
      const { colour, letter } = looks[name];
      const ink = ["white", "yellow", "pink"].includes(name) ? "#111" : "#fff";
      const disc = svg(
        "g",
        { "data-ball": name, tabindex: 0, role: "button" },
        svg(
          "g",
          { class: "sl-look" },
          svg("circle", { r: 1.7 * radius, class: "sl-halo" }),
          svg("circle", { r: radius, fill: colour, class: "sl-disc" }),
          svg("text", { transform: `scale(${radius / 100})`, "font-size": letter.length > 1 ? 125 : 150, fill: ink }, name === "white" ? "" : letter),
        ),
      );
      this.discs.set(name, disc);
      this.layers.balls.append(disc);
    }
    return this.discs.get(name);
  }

  show(balls) {
    this.shown = balls;
    for (const [name, disc] of this.discs) {
      if (!(name in balls)) {
        disc.remove();
        this.discs.delete(name);
      }
    }
    for (const [name, [x, y]] of Object.entries(balls)) {
      const disc = this.disc(name);
      disc.setAttribute("transform", `matrix(${this.turn} ${x} ${y})`);
      disc.setAttribute("aria-label", `${name} at ${Math.round(x * 1000)}, ${Math.round(y * 1000)} mm`);
      disc.classList.toggle("sl-selected", name === this.selected);
    }
  }

  select(name) {
    this.selected = name;
    this.show(this.shown);
    this.onSelect?.();
  }
}
