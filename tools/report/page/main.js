import { listClusters, markCluster } from "./clusters.js";
import { choices, data, fitted, isOwnColumn } from "./data.js";
import { drawDiagram } from "./diagram.js";
import { add, byId, say } from "./dom.js";
import { drawEigenvalues } from "./eigenvalues.js";
import { plural, whole } from "./format.js";
import { drawScatter } from "./scatter.js";
import { pick, pickCount, state } from "./state.js";
import { hideTip, showTip } from "./tip.js";
import { drawTree } from "./tree.js";

function fillHeader() {
  document.title = `${data.title}: eigencluster`;
  say("file", data.title);
  say("notes", ...data.notes.map((note) => `${note[0].toUpperCase()}${note.slice(1)}.`));
  for (const [name, value] of [
    ["points", whole(data.points)],
    ["columns", data.columns && whole(data.columns)],
    ["dimension", data.dimension > 0 && data.dimension.toFixed(1)],
    ["fit", data.seconds && `${Number(data.seconds.toPrecision(2))} s`],
  ]) {
    if (!value) continue;
    const fact = add(byId("facts"), "div");
    add(fact, "dt", {}, name);
    add(fact, "dd", {}, value);
  }
}

function addControls() {
  for (const choice of choices.filter((one) => one === fitted || "score" in one)) {
    const title = typeof choice.score === "number" ? `score ${choice.score.toPrecision(3)}` : "";
    const button = add(byId("counts"), "button", { type: "button", value: choice.count, title }, whole(choice.count));
    if (choice === fitted) add(button, "small", {}, data.given ? "given" : "chosen");
    button.addEventListener("click", () => pickCount(choice));
  }
  const listed = [...data.axes.entries()].sort(([, a], [, b]) => isOwnColumn(a) - isOwnColumn(b));
  ["across", "up"].forEach((id, i) => {
    for (const [value, axis] of listed) add(byId(id), "option", { value }, axis.name);
    byId(id).value = data.start[i];
    byId(id).addEventListener("change", drawScatter);
  });
  byId("everything").addEventListener("click", () => pick({ everything: !state.everything }));
  byId("unchoose").addEventListener("click", () => pick({ cluster: null }));
  for (const action of ["pointermove", "pointerdown"]) byId("points").addEventListener(action, showTip);
  byId("points").addEventListener("pointerleave", hideTip);
}

function showCount() {
  say("headline", plural(state.choice.count, "cluster"));
  say("command", state.choice.command);
  for (const button of byId("counts").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", Number(button.value) === state.choice.count);
  }
  listClusters();
  for (const draw of [drawTree, drawDiagram, drawEigenvalues]) draw();
}

fillHeader();
addControls();
addEventListener("pick", ({ detail }) => {
  if (detail.choice) showCount();
  markCluster();
  drawScatter();
});
pickCount(fitted);

// No chart's size depends on what is drawn in it, but a scroll bar or a new window changes their widths.
for (const [id, draw] of Object.entries({ stage: drawScatter, tree: drawTree, diagram: drawDiagram, eigenvalues: drawEigenvalues })) {
  new ResizeObserver(draw).observe(byId(id));
}
