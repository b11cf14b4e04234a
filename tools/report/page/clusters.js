import { colorOf } from "./colors.js";
import { data, textsOf } from "./data.js";
import { add, byId, say } from "./dom.js";
import { percent, plural, whole } from "./format.js";
import { pick, state } from "./state.js";
import { traitsOf } from "./traits.js";

function addCluster(label, size, largest, share) {
  const button = add(byId("clusters"), "button", { class: "cluster", type: "button", value: label, "aria-pressed": false });
  const head = add(button, "span");
  add(head, "span", {}, label < 0 ? "Outliers" : `Cluster ${label}`);
  Object.assign(add(head, "span", { class: "bar" }).style,
                { width: `${Math.min(100 * (size / largest), 100)}%`, background: colorOf(state.choice, label) });
  add(head, "span", { class: "size" }, share === undefined ? whole(size) : `${whole(size)} \u00b7 ${percent(share)}`);
  button.addEventListener("click", () => {
    pick({ cluster: state.cluster === label ? null : label });
    byId("stage").scrollIntoView({ block: "nearest" });
  });
  return button;
}

export function listClusters() {
  const { choice } = state;
  const { count, sizes, total, outliers, exemplars } = choice;
  choice.traits ??= traitsOf(choice);
  byId("clusters").replaceChildren();
  sizes.forEach((size, label) => {
    const button = addCluster(label, size, sizes[0], size / total);
    if (choice.traits[label].length) add(button, "small", { class: "trait" }, choice.traits[label].join(" \u00b7 "));
    const row = exemplars[label].drawn;
    const texts = textsOf(row).slice(0, 3).map(([name, text]) => `${name}: ${text}`);
    add(button, "small", { class: "exemplar" }, [`Typical: ${data.placeName} ${exemplars[label].place}`, ...texts].join(" \u00b7 "));
  });
  if (outliers) addCluster(-1, outliers, sizes[0] ?? outliers);
  say("clusters-caption",
      sizes.length < count && `The largest ${sizes.length} of ${whole(count)} are listed.`,
      choice.traits.some((traits) => traits.length) && "A range holds four fifths of the cluster, and few other points.",
      data.skipped > 0 && `Skipped: ${plural(data.skipped, "row")} with a missing number.`,
      "Pick one to zoom to it.");
}

export function markCluster() {
  for (const button of byId("clusters").children) button.setAttribute("aria-pressed", Number(button.value) === state.cluster);
}
