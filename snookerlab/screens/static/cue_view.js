// The table in perspective from the striker's eye, in which the cue is aimed by dragging sideways.
// Its camera is that of plot/perspective.py. Its picture is in metres on a screen a metre away.

import { button, html, onDrag, svg } from "./dom.js";
import { pathOf } from "./cloth.js";

const HEIGHT = 0.55; // of the picture, unless that would leave it narrower than NARROWEST
const NARROWEST = 0.6;
const SWING = 8; // degrees of aim for a drag right across it
const NUDGE = 0.05; // degrees for an arrow key
const ROUND = Array.from({ length: 40 }, (_, n) => [Math.cos((n * Math.PI) / 20), Math.sin((n * Math.PI) / 20)]);

const radians = (degrees) => (degrees * Math.PI) / 180;
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const unit = (a) => a.map((part) => part / Math.hypot(...a));

class Camera {
  constructor({ eye: [behind, height, down], nearest }, white, aim) {
    const [dx, dy, sine, cosine] = [Math.cos(radians(aim)), Math.sin(radians(aim)), Math.sin(radians(down)), Math.cos(radians(down))];
    this.eye = [white[0] - behind * dx, white[1] - behind * dy, height];
    this.axes = [[dy, -dx, 0], [dx * sine, dy * sine, cosine], [dx * cosine, dy * cosine, -sine]];
    this.nearest = nearest;
  }

  from(point) {
    return this.eye.map((value, axis) => (point[axis] ?? 0) - value);
  }

  // A polygon or a line in the picture, cut off behind the eye (Sutherland-Hodgman).
  outline(points, closed = true) {
    const local = points.map((point) => this.axes.map((axis) => dot(axis, this.from(point))));
    const kept = local.flatMap((start, n) => {
      const [end, seen] = [local[n + 1] ?? (closed ? local[0] : start), start[2] >= this.nearest];
      const share = (this.nearest - start[2]) / (end[2] - start[2]);
      const cut = seen !== end[2] >= this.nearest && start.map((value, axis) => value + share * (end[axis] - value));
      return [seen && start, cut].filter(Boolean);
    });
    return kept.map(([right, up, ahead]) => [right / ahead, -up / ahead].map((value) => +value.toFixed(5)));
  }

  // The outline of a ball is that of the circle where lines from the eye graze it.
  ball(place, radius) {
    const away = this.from([...place, radius]);
    const [share, across] = [1 - radius ** 2 / dot(away, away), unit(cross(away, [0, 0, 1]))];
    const [up, reach] = [unit(cross(across, away)), radius * Math.sqrt(share)];
    return this.outline(ROUND.map(([a, b]) => this.eye.map((value, n) => value + share * away[n] + reach * (a * across[n] + b * up[n]))));
  }
}

// The first ball on a straight line from the white, and the white's place as they touch.
export function firstOnTheLine({ white, ...others }, aim, radius) {
  const [dx, dy] = [Math.cos(radians(aim)), Math.sin(radians(aim))];
  const ahead = Object.entries(others)
    .map(([ball, [x, y]]) => ({ ball, along: (x - white[0]) * dx + (y - white[1]) * dy, aside: (y - white[1]) * dx - (x - white[0]) * dy }))
    .filter(({ along, aside }) => along > 0 && Math.abs(aside) < 2 * radius)
    .map(({ ball, along, aside }) => ({ ball, run: along - Math.sqrt(4 * radius ** 2 - aside ** 2) }));
  const [first] = ahead.sort((a, b) => a.run - b.run);
  return first && { ball: first.ball, ghost: [white[0] + first.run * dx, white[1] + first.run * dy] };
}

// The shapes to paint, and how far down the picture the contact is.
function picture(table, balls, aim, guide) {
  const [{ scene, colours, looks, radius }, { white }] = [table, balls];
  const camera = new Camera(scene, white, aim);
  const shape = (points, look, end = "") => points.length > 1 && svg("path", { d: pathOf(points) + end, ...look });
  const line = (points, stroke, more) => shape(camera.outline(points, false), { class: "sl-line", stroke, ...more });
  // Until Python's guide has come, the white is taken to run straight.
  const ghost = guide ? guide.ghost : firstOnTheLine(balls, aim, radius)?.ghost;
  const along = [Math.cos(radians(aim)), Math.sin(radians(aim))];
  const far = white.map((value, axis) => value + 4 * along[axis]);
  const paths = Object.entries(guide?.paths ?? { white: [white, ghost ?? far] });
  const furthestFirst = Object.entries({ ...balls, ...(ghost && { ghost }) })
    .map(([ball, place]) => ({ ball, place, ahead: dot(camera.axes[2], camera.from([...place, radius])) }))
    .filter(({ ahead }) => ahead > scene.nearest + radius)
    .sort((a, b) => b.ahead - a.ahead);
  const stick = [[0.07, -0.005], [0.07, 0.005], [0.55, 0.008], [0.55, -0.008]].map(([back, aside]) => [
    ...white.map((value, axis) => value - back * along[axis] + aside * camera.axes[0][axis]),
    radius + 0.07 * back,
  ]);
  const parts = [
    ...scene.surfaces.map(([name, points]) => shape(camera.outline(points), { fill: colours[name], stroke: colours[name], class: "sl-surface" }, "Z")),
    ...scene.markings.map((points) => line(points, colours.marking)),
    ...paths.map(([ball, points]) => line(points, ball === "white" ? "#fff" : looks[ball].colour, { "stroke-dasharray": "5 4" })),
    ...furthestFirst.map(({ ball, place }) => shape(camera.ball(place, radius), { fill: looks[ball]?.colour ?? "#fff8", class: "sl-disc", "data-seen": ball }, "Z")),
    shape(camera.outline(stick), { fill: "#d9b577", class: "sl-disc" }, "Z"),
  ];
  const [[, contact] = [0, 0]] = camera.outline([[...(ghost ?? far), radius]]);
  return { parts: parts.filter(Boolean), contact };
}

// It lies over the table while it is on. This returns the button that turns it on and off.
export function cueView(link, cloth, cue, { currentGuide, balls }) {
  const node = svg("svg", { class: "sl-cue-view", role: "application", tabindex: 0, "aria-label": "Down the cue. Drag sideways, or press the arrow keys, to aim." });
  const toggle = button("", () => link.set({ downTheCue: !link.get("downTheCue") }), { class: "sl-view" });
  let zoom = 1;
  const zoomer = button("", () => ((zoom = zoom > 1 ? 1 : 3), draw()), { class: "sl-closer" });
  const layer = html("div", { class: "sl-perspective", hidden: "" }, node, zoomer);
  const draw = () => {
    const on = Boolean(link.get("downTheCue") && balls().white);
    [layer.hidden, toggle.textContent] = [!on, link.get("downTheCue") ? "From above" : "Cue view"];
    if (!on) return;
    const [{ parts, contact }, shape] = [picture(cloth.table, balls(), cue.shot.aim, currentGuide()), layer.clientWidth / layer.clientHeight || 1];
    const width = Math.max(HEIGHT * shape, NARROWEST) / zoom;
    node.setAttribute("viewBox", [-width / 2, (zoom > 1 ? contact : -0.02) - (0.42 * width) / shape, width, width / shape].join(" "));
    node.replaceChildren(...parts);
    zoomer.textContent = zoom > 1 ? "Wider" : "Closer";
  };
  link.watch(["downTheCue", "guide", "balls", "table", "view", cue.key], draw);
  const resizing = new ResizeObserver(draw);
  resizing.observe(layer);
  link.cleanups.push(() => resizing.disconnect());

  // The table follows the finger, so a drag to the right turns the cue to the left.
  onDrag(node, (event) => {
    const aim = cue.shot.aim;
    node.focus({ preventScroll: true });
    const move = (now) => cue.aim(aim + (SWING * (now.clientX - event.clientX)) / (zoom * node.clientWidth), { dragging: true, fine: true });
    return { move, end: () => cue.settle() };
  });
  node.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: 1, ArrowRight: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    cue.aim(cue.shot.aim + way * NUDGE * (event.shiftKey ? 20 : 1), { fine: true });
  });
  cloth.node.append(layer);
  return toggle;
}
