import { choices, fitted } from "./data.js";

// All are of middling lightness, so that they show on the light page and on the dark one.
const palette = ["#4a74dc", "#e8840f", "#1fa187", "#e0446a", "#9566dc",
                 "#2fa8d9", "#a87452", "#76ad1f", "#e577b8", "#bda000"];

export function colorOf(choice, label) {
  if (label < 0) return "#8b919e";
  const slot = choice.slots[label] ?? label;
  // The golden angle keeps successive hues apart.
  return palette[slot] ?? `oklch(${0.58 + (slot % 3) * 0.08} 0.14 ${(slot * 137.508) % 360})`;
}

// Each cluster takes the color of the one in `known` that it shares most rows with, if that is still free.
function inherit(choice, known) {
  const shared = new Map();
  choice.labels.forEach((label, row) => {
    const pair = label * known.count + known.labels[row];
    if (label >= 0 && known.labels[row] >= 0) shared.set(pair, (shared.get(pair) ?? 0) + 1);
  });
  const used = new Set();
  choice.slots = [];
  for (const [pair] of [...shared].sort((a, b) => b[1] - a[1])) {
    const [label, slot] = [Math.floor(pair / known.count), known.slots[pair % known.count]];
    if (label in choice.slots || used.has(slot)) continue;
    choice.slots[label] = slot;
    used.add(slot);
  }
  for (const slot of known.slots) used.add(slot);
  for (let label = 0, free = 0; label < choice.count; label++) {
    while (used.has(free)) free++;
    choice.slots[label] ??= free++;
  }
}

fitted.slots = Array.from({ length: fitted.count }, (_, label) => label);
const home = choices.indexOf(fitted);
for (let i = home + 1; i < choices.length; i++) inherit(choices[i], choices[i - 1]);
for (let i = home - 1; i >= 0; i--) inherit(choices[i], choices[i + 1]);
