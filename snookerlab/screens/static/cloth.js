// The table in SVG. Inside `this.world` the units are the library's: metres, with y up the table.

const NARROW = 560; // px, below which the table stands upright
const ENDS = { whole: [0, 1], top: [0.47, 1], baulk: [0, 0.53] };

const pathOf = (points) => `M${points.map((point) => point.join(" ")).join("L")}`;

class Cloth {
  constructor(link) {
    this.link = link;
    this.end = "whole";
    this.upright = false;
    this.discs = new Map();
    this.layers = Object.fromEntries(
      ["bed", "heat", "rubber", "pockets", "guide", "balls"].map((name) => [name, svg("g", { class: `sl-${name}` })]),
    );
    this.world = svg("g", {}, Object.values(this.layers));
    this.svg = svg("svg", { class: "sl-cloth", role: "group", "aria-label": "Snooker table" }, this.world);
    this.node = html("div", { class: "sl-table" }, this.svg);
    const resizing = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width && contentRect.width < NARROW !== this.upright) {
        this.upright = !this.upright;
        this.draw();
      }
    });
    resizing.observe(this.node);
    link.cleanups.push(() => resizing.disconnect());
    link.watch(["_table"], () => this.draw());
  }

  get table() {
    return this.link.get("_table");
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

  pocketAt(event) {
    const point = this.pointAt(event);
    return this.table.pockets.find(({ centre, radius }) => apart(centre, point) < radius + 8 * this.metresPerPixel)?.name;
  }

  zoom(end) {
    this.end = end;
    this.draw();
  }

  draw() {
    const { width, length, rail, colours, baulkLine, dRadius, spots } = this.table;
    const [from, to] = ENDS[this.end].map((share) => share * (length + 2 * rail) - rail);
    const box = this.upright ? [-rail, -to, width + 2 * rail, to - from] : [from, -rail, to - from, width + 2 * rail];
    this.svg.setAttribute("viewBox", box.join(" "));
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
      svg("path", { d, class: "sl-line", stroke: colours.marking, "stroke-width": 1 }),
      ...Object.values(spots).map(([cx, cy]) => svg("circle", { cx, cy, r: 0.005, fill: colours.marking })),
      svg(
        "text",
        { transform: `matrix(${this.turn} ${width / 2} ${-0.105})${sideways} scale(0.001)`, "font-size": 58, fill: colours.on_rail },
        `BAULK · ${this.table.name} table`,
      ),
    );
    this.layers.balls.replaceChildren();
    this.discs.clear();
    this.show(this.shown ?? {});
    this.onDrawn?.();
  }

  disc(name) {
    if (!this.discs.has(name)) {
      const { radius, looks } = this.table;
      const { colour, letter } = looks[name];
      const ink = ["white", "yellow", "pink"].includes(name) ? "#111" : "#fff";
      const disc = svg(
        "g",
        { "data-ball": name, tabindex: 0, role: "button" },
        svg("circle", { r: 1.7 * radius, class: "sl-halo" }),
        svg("circle", { r: radius, fill: colour, class: "sl-disc" }),
        svg("text", { transform: `scale(${radius / 100})`, "font-size": letter.length > 1 ? 125 : 150, fill: ink }, name === "white" ? "" : letter),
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

  zoomChoice() {
    const select = html("select", { onchange: () => this.zoom(select.value), "aria-label": "Zoom" });
    setChoices(select, { whole: "Whole table", top: "Top end", baulk: "Baulk end" }, this.end);
    return select;
  }
}
