import { rounded } from "./format.js";

// A scale gives the share of the axis at which a value lies, and at most about `count` round values with their
// texts.
export function linear(low, high, leastStep = 0, text = rounded) {
  return {
    share: (value) => (value / 2 - low / 2) / (high / 2 - low / 2),
    ticks(count) {
      const rough = Math.max(high / count - low / count, leastStep);
      const decade = 10 ** Math.floor(Math.log10(rough));
      const step = [1, 2, 5, 10].map((factor) => factor * decade).find((one) => one >= rough);
      const values = Array.from({ length: count + 1 }, (_, i) => (Math.ceil(low / step) + i) * step);
      return [...new Set(values)].filter((value) => value <= high).map((value) => [value, text(value, step)]);
    },
  };
}

export function logarithmic(low, high) {
  const exponents = linear(Math.log10(low), Math.log10(high), 1);
  return {
    share: (value) => exponents.share(Math.log10(value)),
    ticks(count) {
      if (high / low < 3) return linear(low, high).ticks(count);
      const decade = 10 ** Math.floor(Math.log10(low));
      const values = high / low > 100 ? exponents.ticks(count).map(([exponent]) => 10 ** exponent)
                                      : [1, 2, 5, 10, 20, 50, 100, 200, 500].map((factor) => factor * decade);
      return values.filter((value) => value >= low && value <= high).map((value) => [value, rounded(value, value)]);
    },
  };
}

// Leaves out the numbers that mean nothing.
export function numberedWhere(scale, means) {
  return { ...scale, ticks: (count) => scale.ticks(count).filter(([value]) => means(value)) };
}
