"use strict";

// Text from the data enters the page only as text nodes, never as markup.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const palette = ["#4269d0", "#f08c1b", "#1fa187", "#e0446a", "#8e5bd6",
                 "#3fb5e5", "#9c6b4e", "#7fb924", "#ee85c3", "#d4b400"];
let current = data.counts[0];
let drawn = [];

function color(label) {
  if (label < 0) return "#9aa0ac";
  // The golden angle keeps successive hues apart.
  return palette[label] ?? `hsl(${(label * 137.508) % 360} 62% ${38 + (label % 3) * 11}%)`;
}

const whole = (value) => value.toLocaleString("en-US");
const plural = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

function brief(value) {
  const rounded = Number(value.toPrecision(10));
  const size = Math.abs(rounded);
  if (size !== 0 && (size < 1e-3 || size >= 1e8)) return rounded.toExponential();
  return size >= 1e4 && rounded % 1000 === 0 ? `${rounded / 1000}k` : String(rounded);
}

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// A scale gives the share of the axis at which a value lies, and about `count` round values.
function linear(low, high, leastStep = 0) {
  if (!(high > low)) [low, high] = [low - (Math.abs(low) || 1), low + (Math.abs(low) || 1)];
  return {
    share: (value) => (value - low) / (high - low),
    ticks(count) {
      const rough = Math.max((high - low) / count, leastStep);
      const step = [1, 2, 5, 10].map((f) => f * 10 ** Math.floor(Math.log10(rough))).find((s) => s >= rough);
      const first = Math.ceil(low / step);
      return Array.from({ length: count + 1 }, (_, i) => (first + i) * step).filter((v) => v <= high);
    },
  };
}

function logarithmic(low, high) {
  const exponents = linear(Math.log10(low), Math.log10(high), 1);
  return {
    share: (value) => exponents.share(Math.log10(value)),
    ticks(count) {
      if (high / low > 30) return exponents.ticks(count).map((exponent) => 10 ** exponent);
      const decade = 10 ** Math.floor(Math.log10(low));
      return [1, 2, 5, 10, 20, 50, 100, 200].map((f) => f * decade).filter((v) => v >= low && v <= high);
    },
  };
}

// Empties an SVG and gives the box inside its margins.
function clear(id, left = 46) {
  const svg = byId(id);
  svg.replaceChildren();
  const { width, height } = svg.getBoundingClientRect();
  return { svg, left, top: 10, width: Math.max(width - left - 12, 1), height: Math.max(height - 32, 1) };
}

// Draws the grid and its numbers, and gives the functions from values to pixels.
function frame({ svg, left, top, width, height }, across, up, verticalRules = true) {
  const x = (value) => left + width * across.share(value);
  const y = (value) => top + height * (1 - up.share(value));
  for (const tick of across.ticks(Math.ceil(width / 55))) {
    if (verticalRules) add(svg, "line", { class: "rule", x1: x(tick), x2: x(tick), y1: top, y2: top + height });
    add(svg, "text", { x: x(tick), y: top + height + 16, "text-anchor": "middle" }, brief(tick));
  }
  for (const tick of up.ticks(Math.ceil(height / Math.max(26, height / 10)))) {
    add(svg, "line", { class: "rule", x1: left, x2: left + width, y1: y(tick), y2: y(tick) });
    add(svg, "text", { x: left - 7, y: y(tick) + 4, "text-anchor": "end" }, brief(tick));
  }
  return [x, y];
}

function drawPoints() {
  const box = clear("grid", 52);
  const axes = ["across", "up"].map((id) => data.axes[byId(id).selectedIndex]);
  const pixels = [box.width, box.height];
  let perPixel = axes.map((axis, i) => (1.06 * (axis.high - axis.low)) / pixels[i]);
  const [fine, coarse] = [Math.min(...perPixel), Math.max(...perPixel)];
  if (data.sameUnits && coarse < 20 * fine) perPixel = [coarse, coarse];
  const [x, y] = frame(box, ...axes.map((axis, i) => {
    const [middle, half] = [axis.low / 2 + axis.high / 2, (perPixel[i] * pixels[i]) / 2];
    return linear(middle - half, middle + half);
  }));
  const value = (axis, i) => axis.low + (axis.steps[i] / data.axisSteps) * (axis.high - axis.low);
  drawn = data.places.map((_, i) => [x(value(axes[0], i)), y(value(axes[1], i))]);

  const canvas = byId("points");
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.globalAlpha = 0.85;
  const radius = Math.min(4, Math.max(1.3, 150 / Math.sqrt(drawn.length)));
  drawn.forEach(([px, py], i) => {
    pen.fillStyle = color(current.labels[i]);
    pen.beginPath();
    pen.arc(px, py, radius, 0, 2 * Math.PI);
    pen.fill();
  });

  byId("caption").textContent = [
    data.caption,
    drawn.length < data.points && `${whole(drawn.length)} of the points are drawn, more of small clusters.`,
    axes.some((axis) => axis.clipped) && "Points far outside are drawn at the edge.",
  ].filter(Boolean).join(" ");
}

function drawDiagram() {
  const box = clear("diagram");
  const ranges = data.diagram;
  const changes = ranges.map((range) => range.from).filter((from) => from > 0);
  const present = ranges.some((range) => range.count === current.count);
  byId("diagram-caption").textContent =
    present ? "Count against epsilon. A long step is a stable count."
            : `Count against epsilon. No single epsilon gives ${whole(current.count)}.`;
  const [low, high] = changes.length ? [changes[0] / 1.3, changes.at(-1) * 1.6] : [0.1, 10];
  const most = Math.max(current.count, 2, ...ranges.map((range) => range.count));
  const [x, y] = frame(box, logarithmic(low, high), logarithmic(0.8, most * 1.4));
  const steps = ranges.filter((range) => range.count > 0).map(({ count, from, to }) => (
    { count, x1: x(Math.max(from, low)), x2: x(to ?? high), y1: y(count), y2: y(count) }));
  add(box.svg, "polyline", { class: "steps", points: steps.map((s) => [s.x1, s.y1, s.x2, s.y2]).join(" ") });
  const level = y(Math.max(current.count, 1));
  add(box.svg, "line", { class: "level", x1: x(low), x2: x(high), y1: level, y2: level });
  for (const choice of data.counts) {
    // A count may also occur in passing, so only its longest step is marked.
    const own = steps.filter((step) => step.count === choice.count);
    if (!own.length) continue;
    const { count, ...ends } = own.reduce((a, b) => (b.x2 - b.x1 > a.x2 - a.x1 ? b : a));
    const line = add(box.svg, "line", { class: choice === current ? "range current" : "range", ...ends });
    add(line, "title", {}, plural(count, "cluster"));
    line.addEventListener("click", () => show(choice));
  }
  add(box.svg, "text", { class: "current", x: x(high), y: level - 7, "text-anchor": "end" },
      plural(current.count, "cluster"));
}

function drawEigenvalues() {
  const box = clear("eigenvalues");
  const values = data.eigenvalues;
  const top = Math.max(...values, 0) || 1;
  const [x, y] = frame(box, linear(0.4, values.length + 0.6, 1), linear(-0.06 * top, 1.06 * top), false);
  values.forEach((value, i) => {
    const kind = i < current.count ? "current" : "";
    const dot = add(box.svg, "circle", { class: kind, cx: x(i + 1), cy: y(value), r: 3.2 });
    add(dot, "title", {}, value.toPrecision(3));
  });
}

function drawSizes() {
  const box = clear("sizes");
  const { sizes, count, outliers } = current;
  const largest = sizes[0] ?? 1;
  const [x, y] = frame(box, linear(-0.6, sizes.length - 0.4, 1), linear(0, 1.06 * largest), false);
  const width = Math.min(0.78 * (x(1) - x(0)), 56);
  sizes.forEach((size, label) => {
    const height = Math.max(y(0) - y(size), 2);
    const place = { x: x(label) - width / 2, y: y(0) - height, width, height };
    const bar = add(box.svg, "rect", { ...place, rx: 2, fill: color(label) });
    add(bar, "title", {}, `cluster ${label}: ${whole(size)}`);
  });
  const range = sizes.length > 1 ? `From ${whole(largest)} to ${whole(sizes.at(-1))}` : whole(sizes[0] ?? 0);
  byId("sizes-caption").textContent =
    range + (sizes.length < count ? ` in the largest ${sizes.length}` : "") +
    (outliers ? `, with ${plural(outliers, "outlier")} (drawn gray).` : ".");
}

function show(choice) {
  current = choice;
  byId("headline").textContent = plural(current.count, "cluster");
  byId("counts").querySelectorAll("button").forEach((button) => {
    button.setAttribute("aria-pressed", Number(button.value) === current.count);
  });
  for (const draw of [drawPoints, drawDiagram, drawEigenvalues, drawSizes]) draw();
}

function pointAt({ offsetX, offsetY }) {
  let [nearest, least] = [-1, 12];
  drawn.forEach(([x, y], i) => {
    const distance = Math.hypot(x - offsetX, y - offsetY);
    if (distance < least) [nearest, least] = [i, distance];
  });
  const tip = byId("tip");
  tip.hidden = nearest < 0;
  if (tip.hidden) return;
  const label = current.labels[nearest];
  tip.textContent = `${data.placeName} ${whole(data.places[nearest])}: ${label < 0 ? "outlier" : `cluster ${label}`}`;
  [tip.style.left, tip.style.top] = drawn[nearest].map((pixels) => `${pixels}px`);
}

document.title = `${data.file}: eigencluster`;
byId("file").textContent = data.file;
byId("notes").textContent = data.notes.map((note) => `${note[0].toUpperCase()}${note.slice(1)}.`).join(" ");
for (const [name, value] of [
  ["points", whole(data.points)],
  ["columns", data.columns && whole(data.columns)],
  ["dimension", data.dimension && data.dimension.toFixed(1)],
  ["fit", `${Number(data.seconds.toPrecision(2))} s`],
]) {
  if (!value) continue;
  const fact = add(byId("facts"), "div");
  add(fact, "dt", {}, name);
  add(fact, "dd", {}, value);
}
for (const choice of [...data.counts].sort((a, b) => a.count - b.count)) {
  const title = typeof choice.score === "number" ? `score ${choice.score.toPrecision(3)}` : "";
  const button = add(byId("counts"), "button", { value: choice.count, title }, whole(choice.count));
  if (choice === data.counts[0]) add(button, "small", {}, data.chosen ? "chosen" : "given");
  button.addEventListener("click", () => show(choice));
}
["across", "up"].forEach((id, first) => {
  for (const axis of data.axes) add(byId(id), "option", {}, axis.name);
  byId(id).selectedIndex = first;
  byId(id).addEventListener("change", drawPoints);
});
byId("points").addEventListener("pointermove", pointAt);
byId("points").addEventListener("pointerleave", () => { byId("tip").hidden = true; });
addEventListener("resize", () => show(current));
show(current);
