// The guide that Python draws for the present stroke: on the cloth, and magnified at the contact.

import { pathOf } from "./cloth.js";
import { cueView } from "./cue_view.js";
import { apart, onDrag, svg } from "./dom.js";

const NOT_ON = "#ff4d4d";
const LINE_OF_AIM = 0.6; // m
const IN_THE_LOUPE = 3.4; // radii from its middle to its edge

function guideParts({ paths = {}, stops = [], ghost, fair } = {}, { radius: r, looks }) {
  const white = fair ? "#fff" : NOT_ON;
  const ring = ([cx, cy], stroke, more) => svg("circle", { cx, cy, r, stroke, class: "sl-line", ...more });
  const parts = Object.entries(paths).flatMap(([ball, points]) => {
    const stroke = ball === "white" ? white : looks[ball].colour;
    const dashes = ball === "white" && !fair ? "7 4" : undefined;
    const line = svg("path", { d: pathOf(points), class: "sl-line", stroke, "stroke-dasharray": dashes, "data-path": ball });
    return stops.includes(ball) ? [line, ring(points.at(-1), stroke)] : [line];
  });
  return [...parts, ...(ghost ? [ring(ghost, white, { "stroke-dasharray": "3 2" })] : [])];
}

// The line of aim is drawn here at once. Python's paths fade while they are for any other stroke.
export function showGuide(link, cloth, cue, isCurrent, balls) {
  let drawn = 0;
  cue.viewButton = cueView(link, cloth, cue, { balls, currentGuide: () => (isCurrent(link.get("guide")?.for) ? link.get("guide") : null) });
  cloth.focus = () => link.get("guide")?.ghost ?? cloth.shown.white;
  link.watch(["guide", "table"], () => {
    cloth.layers.guide.replaceChildren(...guideParts(link.get("guide"), cloth.table));
    Object.assign(cloth.layers.guide.dataset, { stamp: ++drawn, fair: Boolean(link.get("guide")?.fair) });
  });
  link.watch(["guide", "balls", cue.key], () => {
    const [{ white }, turn, stale] = [balls(), (cue.shot.aim * Math.PI) / 180, !isCurrent(link.get("guide")?.for)];
    const end = white && [white[0] + LINE_OF_AIM * Math.cos(turn), white[1] + LINE_OF_AIM * Math.sin(turn)];
    cloth.layers["line-of-aim"].replaceChildren(...(white && stale ? [svg("path", { d: pathOf([white, end]), class: "sl-line", stroke: "#fff" })] : []));
    cloth.layers.guide.dataset.stale = stale;
  });
}

// The contact from above, with the line of the cue running up it. Dragging across it aims finely.
export function loupe(link, cloth, cue) {
  const world = svg("g");
  const node = svg("svg", { class: "sl-loupe", viewBox: "-1 -0.8 2 2", role: "img", "aria-label": "The contact, magnified. Drag across it to aim finely." }, world);
  const contact = () => {
    const { ghost, hit, paths, for: drawn } = link.get("guide") ?? {};
    return { centre: ghost && drawn.balls[hit], white: paths?.white[0] };
  };
  link.watch(["guide", "table"], () => {
    const [{ radius: r, looks }, { centre }, guide] = [cloth.table, contact(), link.get("guide")];
    if (!centre) return world.replaceChildren();
    const near = Object.entries(guide.for.balls).filter(([, place]) => apart(place, centre) < 3 * IN_THE_LOUPE * r);
    const [scale, middle] = [1 / (IN_THE_LOUPE * r), centre.map((value, axis) => -(value + guide.ghost[axis]) / 2)];
    world.setAttribute("transform", `scale(${scale} ${-scale}) rotate(${90 - guide.for.shot.aim}) translate(${middle})`);
    const balls = near.map(([ball, [cx, cy]]) => svg("circle", { cx, cy, r, fill: looks[ball].colour, class: "sl-disc" }));
    const ghost = svg("circle", { cx: guide.ghost[0], cy: guide.ghost[1], r, fill: "#fff6" });
    world.replaceChildren(...balls, ghost, ...guideParts(guide, cloth.table));
  });
  onDrag(node, (event) => {
    const [{ centre, white }, aim] = [contact(), cue.shot.aim];
    const run = centre ? apart(centre, white) : 1;
    const degrees = (180 / Math.PI) * ((0.4 * IN_THE_LOUPE * cloth.table.radius) / node.clientWidth / run);
    return { move: (now) => cue.aim(aim - degrees * (now.clientX - event.clientX), { dragging: true, fine: true }), end: () => cue.settle() };
  });
  return node;
}
