import { byId } from "./dom.js";

export const data = JSON.parse(byId("data").textContent);

// The labels are stored by atom, for each count and last for the tree's branches.
const byRow = (labels) => Int32Array.from(data.atoms, (atom) => labels[atom]);
export const branches = byRow(data.labels.at(-1));
export const fitted = data.counts[0];
export const choices = data.counts.map((choice, i) => Object.assign(choice, { labels: byRow(data.labels[i]) }));
choices.sort((a, b) => a.count - b.count);

// Rounding to the unit gives back the decimals that the user wrote.
for (const axis of data.axes) {
  axis.values = Float64Array.from(axis.steps, (step) => (step === null ? NaN : axis.origin + step * axis.unit));
}

export const isOwnColumn = (axis) => ["column", "latitude", "longitude"].includes(axis.kind);

// The texts of a drawn row, each with the name of its column.
export function textsOf(row) {
  return data.texts.map(({ name, values, indices }) => [name, values[indices[row]]]).filter(([, text]) => text);
}
