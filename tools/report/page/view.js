import { data } from "./data.js";
import { onAxis } from "./format.js";
import { linear, numberedWhere } from "./scales.js";

// The least and the greatest of an axis in some rows. Unless `everything` is asked, those that lie far from nearly
// all others are left out, as they would shrink the rest to a dot.
export function extent(axis, rows, everything) {
  const sorted = Float64Array.from(rows, (row) => axis.values[row]).sort();
  if (!sorted.length) return [0, 0];
  const tail = Math.max(Math.floor(sorted.length / 100), sorted.length >= 20 ? 1 : 0);
  const [lower, upper] = [sorted[tail], sorted.at(-1 - tail)];
  const margin = upper > lower && !everything ? 3 * (upper - lower) : Infinity;
  const near = sorted.filter((value) => value >= lower - margin && value <= upper + margin);
  return [near[0], near.at(-1)];
}

// How long a unit across is beside a unit up, or 0 if the two cannot be compared.
function aspect([across, up], extents) {
  const shrinking = ([south, north]) => Math.max(Math.cos(((south + north) * Math.PI) / 360), 0.05);
  if (across.kind === "longitude" && up.kind === "latitude") return shrinking(extents[1]);
  if (across.kind === "latitude" && up.kind === "longitude") return 1 / shrinking(extents[0]);
  const comparable = across.kind === up.kind && (across.kind !== "column" || (data.sameUnits && across.clustered && up.clustered));
  const [wide, high] = extents.map(([low, top]) => top - low);
  return comparable && wide < 20 * high && high < 20 * wide ? 1 : 0;
}

// The scales that fit the extents into a box, and keep shapes where they have a meaning.
export function scalesOf(axes, extents, pixels) {
  let perPixel = extents.map(([low, high], i) => {
    const half = high / 2 - low / 2 || Math.max(10 * axes[i].unit, Math.abs(low) / 1e6, low ? 0 : 1e-9);
    return half / (pixels[i] / 2.12);
  });
  const ratio = aspect(axes, extents);
  if (ratio) {
    const up = Math.max(perPixel[0] * ratio, perPixel[1]);
    perPixel = [up / ratio, up];
  }
  return extents.map(([low, high], i) => {
    const [middle, half] = [low / 2 + high / 2, perPixel[i] * (pixels[i] / 2)];
    const scale = linear(middle - half, middle + half, 0, (value, step) => onAxis(axes[i], value, step));
    if (axes[i].kind === "latitude") return numberedWhere(scale, (value) => Math.abs(value) <= 90);
    return numberedWhere(scale, () => axes[i].kind !== "layout");
  });
}
