import { colorOf } from "./colors.js";
import { branches, choices, data, fitted } from "./data.js";
import { add, byId, say } from "./dom.js";
import { chance, plural } from "./format.js";
import { pickCount, state } from "./state.js";

const rowHeight = matchMedia("(pointer: coarse)").matches ? 26 : 19;

// The most common of the labels on screen among the rows of some branches.
function leadingLabel(from, to) {
  const votes = new Map();
  state.choice.labels.forEach((label, row) => {
    if (label >= 0 && branches[row] >= from && branches[row] < to) votes.set(label, (votes.get(label) ?? 0) + 1);
  });
  return [...votes].reduce((best, one) => (one[1] > best[1] ? one : best), [-1, 0])[0];
}

// A row for each count, with the probability of the split that makes it.
function drawRow(svg, count, width) {
  const choice = choices.find((one) => one.count === count);
  const pressed = choice === state.choice;
  const y = rowHeight * (count - 0.5);
  const row = add(svg, "g", choice ? { role: "button", tabindex: 0, "data-count": count, "aria-pressed": pressed } : { opacity: 0.4 });
  add(row, "title", {}, choice ? plural(count, "cluster") : "This fit cannot give that count.");
  add(row, "rect", { class: "band", y: y - rowHeight / 2, width, height: rowHeight, rx: 5 });
  add(row, "text", { class: pressed ? "current" : "", x: 20, y: y + 4, "text-anchor": "end" }, count);
  const probability = data.splits[count - 2]?.probability;
  if (data.hasProbabilities && probability !== undefined) {
    add(row, "rect", { class: "odds", x: width - 76, y: y - 2, width: 1 + 33 * probability, height: 4, rx: 2 });
    add(row, "text", { class: pressed ? "current" : "", x: width - 4, y: y + 4, "text-anchor": "end" }, chance(probability));
  }
  if (!choice) return;
  row.addEventListener("click", () => pickCount(choice));
  row.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    pickCount(choice);
    svg.querySelector(`[data-count="${count}"]`).focus();
  });
}

function sayVerdict() {
  const { count, weakest, next } = state.choice;
  const splits = count === 2 ? "The split" : `The weakest of the ${count - 1} splits`;
  say("verdict",
      data.hasProbabilities
        ? [weakest !== undefined && `${splits} is real with a probability of ${chance(weakest)}.`,
           next !== undefined && `${count === 1 ? "A first" : "One more"} split has ${chance(next)}.`].filter(Boolean).join(" ")
        : "This count rule gives the order of the splits, but no probabilities.",
      state.choice !== fitted && `The fit has ${plural(fitted.count, "cluster")}.`,
      choices.length > 1 && "Pick a row for another count.");
}

export function drawTree() {
  sayVerdict();
  const svg = byId("tree");
  const leaves = data.splits.length + 1;
  svg.replaceChildren();
  svg.style.height = `${leaves * rowHeight}px`;
  const { width } = svg.getBoundingClientRect();
  for (let count = 1; count <= leaves; count++) drawRow(svg, count, width);

  const x = (from, to) => 28 + ((width - 112) * (from + to)) / 2 / leaves;
  // The branch that comes about at `count`, from the middle of its parent down to its own split.
  const drawBranch = (from, to, count, parentX) => {
    const end = data.splits.findIndex((split) => split.from === from && split.to === to);
    const last = end < 0 ? leaves + 0.3 : end + 2;
    const line = add(svg, "path", {
      class: "branch", d: `M${parentX} ${rowHeight * (count - 0.5)}H${x(from, to)}V${rowHeight * (last - 0.5)}`,
      "stroke-width": count > state.choice.count ? 1 : 2.5 });
    if (last > state.choice.count) line.style.stroke = colorOf(state.choice, leadingLabel(from, to));
  };
  drawBranch(0, leaves, 1, x(0, leaves));
  data.splits.forEach(({ from, at, to }, i) => {
    drawBranch(from, at, i + 2, x(from, to));
    drawBranch(at, to, i + 2, x(from, to));
  });
}
