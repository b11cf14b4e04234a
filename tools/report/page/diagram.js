import { choices, data } from "./data.js";
import { add, say } from "./dom.js";
import { plural, whole } from "./format.js";
import { frame } from "./frame.js";
import { logarithmic } from "./scales.js";
import { pickCount, state } from "./state.js";

export function drawDiagram() {
  const current = state.choice;
  const ranges = data.diagram;
  say("diagram-caption",
      "The separate pieces of the graph as the kernel's width, epsilon, grows.",
      data.byPersistence ? "The fit chose the count with the longest step."
                         : "The fit's count does not come from this chart, in which clusters that touch are one piece.",
      !ranges.some((range) => range.count === current.count) && `No single epsilon gives ${whole(current.count)}.`);
  const changes = ranges.map((range) => range.from).filter((from) => from > 0);
  const [low, high] = changes.length ? [changes[0] / 1.3, changes.at(-1) * 1.6] : [0.1, 10];
  const most = Math.max(current.count, 2, ...ranges.map((range) => range.count));
  const { svg, x, y } = frame("diagram", () => [logarithmic(low, high), logarithmic(0.8, most * 1.6)]);
  const steps = ranges.filter((range) => range.count > 0).map(({ count, from, to }) => (
    { count, x1: x(Math.max(from, low)), x2: x(to ?? high), y1: y(count), y2: y(count) }));
  add(svg, "polyline", { class: "steps", points: steps.map((s) => [s.x1, s.y1, s.x2, s.y2]).join(" ") });
  const level = y(Math.max(current.count, 1));
  add(svg, "line", { class: "level", x1: x(low), x2: x(high), y1: level, y2: level });
  for (const choice of choices.filter((one) => one === current || (data.byPersistence && "score" in one))) {
    // A count may also occur in passing, so only its longest step is marked.
    const own = steps.filter((step) => step.count === choice.count);
    if (!own.length) continue;
    const { count, ...ends } = own.reduce((a, b) => (b.x2 - b.x1 > a.x2 - a.x1 ? b : a));
    const line = add(svg, "line", { class: choice === current ? "range current" : "range", ...ends });
    add(line, "title", {}, plural(count, "cluster"));
    line.addEventListener("click", () => pickCount(choice));
  }
  add(svg, "text", { class: "current", x: x(high), y: level - 7, "text-anchor": "end" }, plural(current.count, "cluster"));
}
