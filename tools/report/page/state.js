import { fitted } from "./data.js";

// What the reader has picked: a count, perhaps one of its clusters, and whether far points are in view.
export const state = { choice: fitted, cluster: null, everything: false };

export function pick(change) {
  Object.assign(state, change);
  dispatchEvent(new CustomEvent("pick", { detail: change }));
}

export const pickCount = (choice) => pick({ choice, cluster: null });
