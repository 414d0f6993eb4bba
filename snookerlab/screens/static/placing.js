// Where a dragged ball may lie: on the cloth, and overlapping nothing.

import { apart, clamp } from "./dom.js";

function circleCrossings(a, b, radius) {
  const gap = apart(a, b);
  if (gap === 0 || gap > 2 * radius) return [];
  const aside = Math.sqrt(radius ** 2 - (gap / 2) ** 2) / gap;
  const [mx, my, dx, dy] = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, b[0] - a[0], b[1] - a[1]];
  return [1, -1].map((way) => [mx - way * aside * dy, my + way * aside * dx]);
}

// The nearest legal place to `wanted`. Within `snap` metres it prefers a spot, a ball or a cushion.
export function nearestPlace(table, others, wanted, snap = 0) {
  const { radius } = table;
  const reach = 2 * radius;
  const walls = [
    [radius, table.width - radius],
    [radius, table.length - radius],
  ];
  const fits = (place) =>
    place.every((value, axis) => value >= walls[axis][0] - 1e-9 && value <= walls[axis][1] + 1e-9) &&
    others.every((other) => apart(place, other) >= reach - 1e-9);
  const nearest = (places, within = Infinity) =>
    places
      .filter((place) => apart(place, wanted) <= within && fits(place))
      .sort((a, b) => apart(a, wanted) - apart(b, wanted))[0];

  const inside = wanted.map((value, axis) => clamp(value, ...walls[axis]));
  const onCushions = walls.flatMap((ends, axis) => ends.map((end) => inside.with(axis, end)));
  const touching = others.map((other) => {
    const gap = apart(inside, other);
    return gap ? other.map((value, axis) => value + ((inside[axis] - value) * reach) / gap) : [other[0] + reach, other[1]];
  });
  const easy =
    nearest(Object.values(table.spots), snap) ?? nearest([...onCushions, ...touching], snap / 2) ?? nearest([inside]);
  if (easy) return easy;

  const wedged = others.flatMap((a, n) => others.slice(n + 1).flatMap((b) => circleCrossings(a, b, reach)));
  const againstBoth = others.flatMap((other) =>
    walls.flatMap((ends, axis) =>
      ends.flatMap((end) => {
        const along = Math.sqrt(reach ** 2 - (end - other[axis]) ** 2);
        return [along, -along].map((step) => other.with(axis, end).with(1 - axis, other[1 - axis] + step));
      }),
    ),
  );
  return nearest([...touching, ...wedged, ...againstBoth]);
}

export function othersThan(balls, name) {
  return Object.entries(balls).flatMap(([other, place]) => (other === name ? [] : [place]));
}

// The nearest place in the D with room for the white.
export function placeInTheD(table, balls, wanted) {
  const { spots, dRadius, baulkLine, radius } = table;
  const behind = [wanted[0], Math.min(wanted[1], baulkLine)];
  const shrink = Math.min(1, dRadius / (apart(behind, spots.brown) || 1));
  const inside = behind.map((value, axis) => spots.brown[axis] + (value - spots.brown[axis]) * shrink);
  const fits = (place) =>
    apart(place, spots.brown) <= dRadius + 1e-9 &&
    place[1] <= baulkLine &&
    Object.entries(balls).every(([ball, other]) => ball === "white" || apart(place, other) > 2 * radius + 1e-4);
  for (let reach = 0; reach < 4 * radius; reach += 0.002) {
    for (let turn = 0; turn < 2 * Math.PI; turn += Math.PI / 12) {
      const place = [inside[0] + reach * Math.cos(turn), inside[1] + reach * Math.sin(turn)];
      if (fits(place)) return place;
    }
  }
  return null;
}
