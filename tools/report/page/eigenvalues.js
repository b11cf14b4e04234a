import { data } from "./data.js";
import { add, byId, say } from "./dom.js";
import { frame } from "./frame.js";
import { linear } from "./scales.js";
import { state } from "./state.js";

// Smaller ones are rounding, which must not look like a gap.
const leastTop = 1e-9;

export function drawEigenvalues() {
  const values = data.eigenvalues;
  say("eigenvalues-caption",
      values.length ? "The least ones of the graph's Laplacian. Each well-separated cluster has one near zero."
                    : "With this many clusters, the least eigenvalues tell nothing and are not drawn.");
  byId("eigenvalues").style.display = values.length ? "" : "none";
  if (!values.length) return;
  const top = Math.max(...values, leastTop);
  const { svg, x, y } = frame("eigenvalues", () => [linear(0.4, values.length + 0.6, 1), linear(-0.06 * top, 1.06 * top)], false);
  const r = Math.min(3.2, Math.max((x(2) - x(1)) / 2.5, 1));
  values.forEach((value, i) => {
    const dot = add(svg, "circle", { class: i < state.choice.count ? "current" : "", cx: x(i + 1), cy: y(value), r });
    add(dot, "title", {}, value.toPrecision(3));
  });
}
