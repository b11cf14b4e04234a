import { data, isOwnColumn, textsOf } from "./data.js";
import { add, byId } from "./dom.js";
import { onAxis } from "./format.js";
import { plot } from "./scatter.js";
import { state } from "./state.js";

// Names the dot under a mouse or a finger.
export function showTip(event) {
  const stage = byId("stage").getBoundingClientRect();
  let [nearest, least] = [null, event.pointerType === "touch" ? 24 : 12];
  for (const dot of plot.dots) {
    const distance = Math.hypot(stage.left + dot.x - event.clientX, stage.top + dot.y - event.clientY);
    if (distance <= least) [nearest, least] = [dot, distance];
  }
  const tip = byId("tip");
  tip.hidden = !nearest;
  if (!nearest) return;
  const { row, x, y } = nearest;
  const label = state.choice.labels[row];
  tip.replaceChildren();
  add(tip, "div", {}, `${data.placeName} ${data.places[row]}: ${label < 0 ? "outlier" : `cluster ${label}`}`);
  const numbers = plot.axes.filter(isOwnColumn).map((axis) => [axis.name, onAxis(axis, axis.values[row], axis.unit)]);
  for (const [name, text] of [...textsOf(row), ...numbers]) add(tip, "div", {}, `${name}: ${text}`);
  tip.style.left = `${Math.max(Math.min(x - tip.offsetWidth / 2, stage.width - tip.offsetWidth), 0)}px`;
  tip.style.top = `${y > tip.offsetHeight + 14 ? y - tip.offsetHeight - 14 : y + 14}px`;
}

// A finger leaves as soon as it is lifted, and the tip has to stay.
export function hideTip(event) {
  if (event.pointerType !== "touch") byId("tip").hidden = true;
}
