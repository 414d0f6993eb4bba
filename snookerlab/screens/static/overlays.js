// The slow answers. Each says what it was worked out for, and is shown only while that still holds.

function facts(link) {
  const { balls, shot, follow, player, heat, then, on, pot: chosen } = link.scene;
  const { white, ...objects } = balls;
  const pot = follow ? chosen : link.get("_guide").pot;
  const stroke = { spin: [shot.side, shot.top], speed: shot.speed, stroke: [shot, follow] };
  return { table: link.get("_table").key, white, objects, pot, ball: pot?.[0], ...stroke, player, heat, then, on };
}

// Calls `draw` with the trait's answer, or with null, whenever that changes.
function whileTrue(link, trait, draw) {
  let shown;
  link.watch([trait, "_scene", "_guide", "_table"], () => {
    const [answer, now] = [link.get(trait), facts(link)];
    const holds = answer.for && Object.entries(answer.for).every(([key, value]) => same(value, now[key]));
    if ((holds ? answer : null) !== shown) draw((shown = holds ? answer : null));
  });
}

function scaleBar({ key }) {
  const swatch = (colour) => html("i", { style: `background: linear-gradient(${colour}, ${colour}), var(--cloth)` });
  return html("span", { class: "sl-scale" }, ...key.flatMap(([label, colour]) => [swatch(colour), label]));
}

function oddsPanel(link, cue) {
  const figure = html("strong", { class: "sl-figure" });
  const words = html("span", { class: "sl-small" });
  whileTrue(link, "_chance", (answer) => {
    figure.textContent = answer?.figure ?? "–";
    words.textContent = answer?.words ?? "Click a ball, then a pocket, to aim the pot.";
  });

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
  const take = (aim, speed) => cue.aim(aim, { shot: { ...cue.shot, aim: (aim + 360) % 360, speed: +speed.toFixed(2) } });
  whileTrue(link, "_map", (answer) => {
    map = answer?.image ? answer : null;
    chart.dataset.state = map ? (map.rough ? "rough" : "fine") : "empty";
    chart.replaceChildren(html("span", { class: "sl-small" }, answer?.words ?? ""));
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
  link.watch(["_scene", "_guide"], mark);
  chart.addEventListener("click", (event) => {
    if (!map) return;
    const box = chart.getBoundingClientRect();
    const [across, up] = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    take(map.aims[0] + across * (map.aims[1] - map.aims[0]), map.speeds[0] * (map.speeds[1] / map.speeds[0]) ** up);
  });
  chart.addEventListener("keydown", ({ key }) => key === "Enter" && map && take(...map.best));
  return html("div", { class: "sl-panel sl-odds" }, html("div", { class: "sl-headline" }, figure, words), chart, caption);
}

// Paints the chosen heatmap on the cloth, and gives the line that explains it.
function heatLine(link, cloth) {
  const line = html("div", { class: "sl-small sl-caption" });
  whileTrue(link, "_heat", (heat) => {
    const { radius, width, length } = cloth.table;
    const box = { x: radius, y: radius, width: width - 2 * radius, height: length - 2 * radius };
    const image = heat?.image && svg("image", { href: heat.image, preserveAspectRatio: "none", ...box });
    const tracks = (heat?.tracks ?? []).map(([name, points]) => {
      const stroke = cloth.table.colours.strokes[["stun", "top", "screw"].indexOf(name)];
      return svg("polyline", { points, stroke, fill: "none", "stroke-width": 0.03, "stroke-linecap": "round", opacity: 0.7 });
    });
    cloth.layers.heat.replaceChildren(...(image ? [image, ...tracks] : []));
    cloth.layers.heat.dataset.state = image ? (heat.rough ? "rough" : "fine") : "empty";
    line.replaceChildren(...(heat ? [`${heat.words}${heat.rough ? " Refining…" : ""}`] : []), ...(image ? [scaleBar(heat)] : []));
  });
  return line;
}

function adviceList(link) {
  const list = html("div", { class: "sl-advice", "aria-live": "polite" });
  whileTrue(link, "_advice", (advice) => {
    const strokes = (advice?.strokes ?? []).map(({ words, shot, pot }) =>
      button(words, () => link.update({ shot, pot, follow: false })),
    );
    list.replaceChildren(advice?.words ?? "", ...strokes);
  });
  return list;
}
