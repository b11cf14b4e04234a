export const whole = (value) => value.toLocaleString("en-US");
export const plural = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export function percent(share) {
  if (share > 0.995 && share < 1) return ">99%";
  return share < 0.005 && share > 0 ? "<1%" : `${Math.round(100 * share)}%`;
}

// No probability is certain.
export const chance = (probability) => percent(Math.min(Math.max(probability, 0.001), 0.999));

// A number with the digits that tell it from one that is `step` away.
export function rounded(value, step) {
  const magnitude = (number) => Math.floor(Math.log10(Math.abs(number)) + 1e-9);
  if (Math.abs(value) < step / 2 || value === 0) return "0";
  const digits = Math.min(Math.max(magnitude(value) - magnitude(step) + 1, 1), 17);
  const number = Number(value.toPrecision(digits));
  const size = Math.abs(number);
  if (size < 1e-4 || (size >= 1e9 && digits < 7) || size >= 1e16) return number.toExponential().replace("+", "");
  return number.toLocaleString("en-US", { maximumFractionDigits: 20, useGrouping: size >= 1e4 });
}

// Longitudes were unwrapped for drawing.
export function onAxis(axis, value, step) {
  return rounded(axis.kind === "longitude" && Math.abs(value) > 180 ? value - 360 * Math.round(value / 360) : value, step);
}
