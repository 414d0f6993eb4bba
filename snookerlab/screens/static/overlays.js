// The slow answers. Each says what it was worked out for, and is shown only while that still holds.

import { button, html, same, svg } from "./dom.js";

function facts(link) {
  const [{ white, ...objects }, { shot, follow, nominated, pot: chosen }] = [link.get("balls"), link.get("stroke")];
  const { player, heat, then, on, scores, striker, opponent, inHand } = link.get("settings");
  const pot = follow && chosen[0] in objects ? chosen : link.get("guide").pot;
  const stroke = { spin: [shot.side, shot.top, shot.elevation], speed: shot.speed, stroke: [shot, follow, nominated] };
  const settings = { player, heat, then, standing: [on, scores, striker, opponent] };
  return { table: link.get("table").key, white, from: inHand ? null : white, objects, pot, ball: pot?.[0], ...stroke, ...settings };
}

// Calls `draw` with an answer, or with null, whenever that changes.
function whileTrue(link, name, draw) {
  let shown;
  link.watch([name, "balls", "stroke", "settings", "guide", "table"], () => {
    const [answer, now] = [link.get(name), facts(link)];
    const holds = answer?.for && Object.entries(answer.for).every(([key, value]) => same(value, now[key]));
    if ((holds ? answer : null) !== shown) draw((shown = holds ? answer : null));
  });
}

function scaleBar({ key }) {
  const swatch = (colour) => html("i", { style: `background: linear-gradient(${colour}, ${colour}), var(--cloth)` });
  return html("span", { class: "sl-scale" }, ...key.flatMap(([label, colour]) => [swatch(colour), label]));
}

// The chance of the pot, or what a safety leaves; and below it, the chance of the frame.
export function headline(link) {
  const [figure, words, frame] = [html("strong", { class: "sl-figure" }), html("span", { class: "sl-small" }), html("div", { class: "sl-win" })];
  whileTrue(link, "chance", (answer) => {
    figure.textContent = answer?.figure ?? "…";
    figure.dataset.pot = answer?.for.pot ?? "";
    words.textContent = answer?.words ?? "To aim a pot, tap a ball and then a pocket.";
  });
  whileTrue(link, "frame", (answer) => (frame.textContent = answer?.words ?? ""));
  return [html("div", { class: "sl-headline" }, figure, words), frame];
}

export function potMap(link, cue) {
  const marker = html("i", { class: "sl-marker" });
  const chart = html("div", { class: "sl-map", tabindex: 0, role: "button", "aria-label": "Pot map. Enter takes the best stroke." });
  const caption = html("div", { class: "sl-small sl-caption" });
  let map = null;
  const shares = (aim, speed) => {
    const [[left, right], [slow, fast]] = [map.aims, map.speeds];
    const turn = ((((aim - left) % 360) + 540) % 360) - 180;
    return { left: `${(100 * turn) / (right - left)}%`, bottom: `${(100 * Math.log(speed / slow)) / Math.log(fast / slow)}%` };
  };
  const mark = () => map && Object.assign(marker.style, shares(cue.shot.aim, cue.shot.speed));
  const take = (aim, speed) => cue.set({ aim: (aim + 360) % 360, speed: +speed.toFixed(2) });
  whileTrue(link, "map", (answer) => {
    map = answer?.image ? answer : null;
    chart.dataset.state = map ? (map.rough ? "rough" : "fine") : "empty";
    chart.replaceChildren(html("span", { class: "sl-small" }, answer?.words ?? "The pot map comes here, once a pot is lined up and worked out."));
    caption.replaceChildren();
    if (!map) return;
    const star = html("b", { class: "sl-star" }, "★");
    Object.assign(star.style, shares(...map.best));
    const corner = (text, where) => html("em", { style: where }, text);
    chart.replaceChildren(
      html("img", { src: map.image, alt: "", draggable: "false" }),
      corner(map.misses[0], "left: 4px; top: 40%"),
      corner(map.misses[1], "right: 4px; top: 40%"),
      corner(`${map.speeds[1].toPrecision(2)} m/s`, "left: 4px; top: 0"),
      corner(`${map.speeds[0].toPrecision(2)} m/s`, "left: 4px; bottom: 0"),
      star,
      marker,
    );
    caption.append(`${(map.aims[0] - map.aims[1]).toPrecision(2)}° across${map.rough ? ", rough" : ""}`, scaleBar(map));
    mark();
  });
  link.watch(["stroke"], mark);
  chart.addEventListener("click", (event) => {
    if (!map) return;
    const box = chart.getBoundingClientRect();
    const [across, up] = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    take(map.aims[0] + across * (map.aims[1] - map.aims[0]), map.speeds[0] * (map.speeds[1] / map.speeds[0]) ** up);
  });
  chart.addEventListener("keydown", ({ key }) => key === "Enter" && map && take(...map.best));
  return html("div", { class: "sl-odds" }, chart, caption);
}

// Paints the chosen heatmap on the cloth, and gives the line that explains it.
export function heatLine(link, cloth) {
  const line = html("div", { class: "sl-small sl-caption" });
  whileTrue(link, "heat", (heat) => {
    const { radius, width, length } = cloth.table;
    const box = { x: radius, y: radius, width: width - 2 * radius, height: length - 2 * radius };
    const image = heat?.image && svg("image", { href: heat.image, preserveAspectRatio: "none", ...box });
    const strokes = ["stun", "top", "screw"].map((name, n) => [name, cloth.table.colours.strokes[n]]);
    const tracks = (heat?.tracks ?? []).map(([name, points]) => {
      const stroke = Object.fromEntries(strokes)[name];
      return svg("polyline", { points, stroke, fill: "none", "stroke-width": 0.03, "stroke-linecap": "round", opacity: 0.7 });
    });
    cloth.layers.heat.replaceChildren(...(image ? [image, ...tracks] : []));
    cloth.layers.heat.dataset.state = image ? (heat.rough ? "rough" : "fine") : "empty";
    line.replaceChildren(...(heat ? [`${heat.words}${heat.rough ? " Refining…" : ""}`] : []), ...(image ? [scaleBar({ key: [...heat.key, ...(tracks.length ? strokes : [])] })] : []));
  });
  return line;
}

export function adviceList(link, take) {
  const list = html("div", { class: "sl-advice", "aria-live": "polite" });
  whileTrue(link, "advice", (advice) => {
    const strokes = (advice?.strokes ?? []).map((stroke) => button(stroke.words, () => take(stroke)));
    list.replaceChildren(advice?.words ?? "", ...strokes);
    if (strokes.length) list.closest(".sl-side")?.scrollTo(0, 0);
  });
  return list;
}
