import { add, byId } from "./dom.js";

const digitWidth = 7;
const widest = (ticks) => digitWidth * Math.max(0, ...ticks.map(([, text]) => text.length));

// Empties an SVG and draws a grid with its numbers. `scalesFor(width, height)` gives the scales across and up for
// a box. Returns that box, and the functions from values to pixels.
export function frame(id, scalesFor, verticalRules = true) {
  const svg = byId(id);
  svg.replaceChildren();
  const size = svg.getBoundingClientRect();
  const [top, height] = [10, Math.max(size.height - 32, 1)];
  const rows = Math.max(Math.ceil(height / Math.max(26, height / 10)), 3);
  // The margin depends on the numbers, and those a little on the margin.
  let [left, width, across, up] = [0];
  for (let wanted = 14; wanted > left; wanted = widest(up.ticks(rows)) + 14) {
    left = wanted;
    width = Math.max(size.width - left - 12, 1);
    [across, up] = scalesFor(width, height);
  }
  const x = (value) => left + width * across.share(value);
  const y = (value) => top + height * (1 - up.share(value));

  const ticks = across.ticks(Math.max(Math.ceil(width / 60), 5));
  const room = ticks.length > 1 ? x(ticks[1][0]) - x(ticks[0][0]) : width;
  const every = Math.ceil((widest(ticks) + 8) / room);
  ticks.filter(([value, text]) => {
    if (verticalRules) add(svg, "line", { class: "rule", x1: x(value), x2: x(value), y1: top, y2: top + height });
    const half = (digitWidth * text.length) / 2;
    return x(value) >= half && x(value) + half <= size.width;
  }).forEach(([value, text], i) => {
    if (i % every === 0) add(svg, "text", { class: "across", x: x(value), y: top + height + 17, "text-anchor": "middle" }, text);
  });
  for (const [value, text] of up.ticks(rows)) {
    add(svg, "line", { class: "rule", x1: left, x2: left + width, y1: y(value), y2: y(value) });
    add(svg, "text", { class: "up", x: left - 11, y: y(value), dy: 4, "text-anchor": "end" }, text);
  }
  return { svg, left, top, width, height, x, y };
}
