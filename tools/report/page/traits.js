import { data, isOwnColumn } from "./data.js";
import { onAxis, percent } from "./format.js";

// What sets clusters apart, from the drawn rows. A trait's `overlap` is the share of the other rows that have it too.
const fewestRows = 5;
const mostOverlap = 0.4;

function rowsByValue(axis) {
  const { values } = axis;
  axis.order ??= [...values.keys()].filter((row) => Number.isFinite(values[row])).sort((a, b) => values[a] - values[b]);
  return axis.order;
}

function groupBy(rows, labels, listed) {
  const groups = Array.from({ length: listed }, () => []);
  for (const [place, row] of rows.entries()) groups[labels[row]]?.push(place);
  return groups;
}

// The range that holds four fifths of a cluster.
function rangeTrait(axis, order, places) {
  const value = (place) => axis.values[order[place]];
  const tail = Math.floor(places.length / 10);
  let [first, last] = [places[tail], places.at(-1 - tail)];
  while (first > 0 && value(first - 1) === value(first)) first--;
  while (last + 1 < order.length && value(last + 1) === value(last)) last++;
  const others = order.length - places.length;
  const below = (first - places.filter((place) => place < first).length) / others;
  const above = (order.length - 1 - last - places.filter((place) => place > last).length) / others;
  const side = above < 0.15 ? "high" : below < 0.15 ? "low" : "middle";
  const step = Math.max((value(last) - value(first)) / 10, axis.unit);
  const ends = new Set([first, last].map((place) => onAxis(axis, value(place), step)));
  // Few rows have a narrow range by chance.
  const overlap = 1 - below - above + 1 / Math.min(places.length, others);
  return { overlap, text: `${axis.name} ${side} (${[...ends].join(" to ")})` };
}

// A text that most of a cluster has.
function textTrait({ name, values, indices }, totals, rows) {
  const counts = new Map();
  for (const row of rows) counts.set(indices[row], (counts.get(indices[row]) ?? 0) + 1);
  const [index, count] = [...counts].reduce((best, one) => (one[1] > best[1] ? one : best));
  const share = count / rows.length;
  const overlap = share > 0.5 && values[index] ? (totals[index] - count) / (indices.length - rows.length) / share : 1;
  return { overlap, text: `${name} ${values[index]} (${percent(share)})` };
}

// For each listed cluster, the three that it shares least.
export function traitsOf({ labels, sizes }) {
  const found = sizes.map(() => []);
  const consider = (rows, traitOf) => groupBy(rows, labels, sizes.length).forEach((places, label) => {
    if (places.length >= fewestRows && rows.length - places.length >= fewestRows) found[label].push(traitOf(places));
  });
  for (const column of data.texts) {
    const totals = column.values.map(() => 0);
    for (const index of column.indices) totals[index]++;
    consider([...labels.keys()], (rows) => textTrait(column, totals, rows));
  }
  for (const axis of data.axes.filter(isOwnColumn)) {
    consider(rowsByValue(axis), (places) => rangeTrait(axis, axis.order, places));
  }
  return found.map((traits) => traits.filter(({ overlap }) => overlap < mostOverlap)
    .sort((a, b) => a.overlap - b.overlap).slice(0, 3).map(({ text }) => text));
}
