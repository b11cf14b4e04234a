import { colorOf } from "./colors.js";
import { data } from "./data.js";
import { byId, say } from "./dom.js";
import { plural, whole } from "./format.js";
import { frame } from "./frame.js";
import { state } from "./state.js";
import { extent, scalesOf } from "./view.js";

// The axes on screen, and each dot's row and pixels.
export const plot = { axes: [], dots: [] };

function paint(box, outside) {
  const canvas = byId("points");
  const size = canvas.getBoundingClientRect();
  canvas.width = size.width * devicePixelRatio;
  canvas.height = size.height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const { choice, cluster } = state;
  const begin = (row) => {
    pen.globalAlpha = cluster === null || choice.labels[row] === cluster ? 0.85 : 0.12;
    pen.fillStyle = colorOf(choice, choice.labels[row]);
    pen.beginPath();
  };
  const radius = Math.min(4, Math.max(1.2, Math.sqrt((box.width * box.height) / plot.dots.length) / 5));
  for (const { row, x, y } of plot.dots) {
    begin(row);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  }
  // An arrow outside the frame points toward each that lies beyond it.
  for (const { row, x, y } of outside) {
    const [dx, dy] = [x - box.left - box.width / 2, y - box.top - box.height / 2];
    const reach = Math.min(box.width / Math.abs(2 * dx), box.height / Math.abs(2 * dy));
    begin(row);
    pen.save();
    pen.translate(box.left + box.width / 2 + reach * dx, box.top + box.height / 2 + reach * dy);
    pen.rotate(Math.atan2(dy, dx));
    for (const corner of [[9, 0], [1, 4], [1, -4]]) pen.lineTo(...corner);
    pen.fill();
    pen.restore();
  }
}

function explain(rows, outside) {
  const has = (kind) => plot.axes.some((axis) => axis.kind === kind);
  const { labels, outliers } = state.choice;
  const gray = rows.filter((row) => labels[row] < 0).length;
  say("caption",
      has("layout") && `The layout's axes have no units: ${data.layout} Only nearness has a meaning.`,
      has("principal") && "Principal axes are the directions of widest spread. Clusters that overlap here may part in others.",
      has("latitude") && has("longitude") && "A map in degrees, true to shape at its middle latitude.",
      rows.length < data.points - data.skipped &&
        `${whole(rows.length)} of the points are drawn, with more than their share of small clusters and outliers.`,
      outliers > 0 && (gray < outliers ? `${whole(gray)} of ${whole(outliers)} outliers are drawn, in gray.` : "Outliers are gray."),
      outside.length > 0 && `Arrows point to ${plural(outside.length, "far point")} outside the plot.`);
}

export function drawScatter() {
  const { choice, cluster, everything } = state;
  const axes = ["across", "up"].map((id) => data.axes[byId(id).value]);
  // The first rows are those of rare clusters, which go on top.
  const rows = [...data.places.keys()].filter((row) => axes.every((axis) => Number.isFinite(axis.values[row]))).reverse();
  const chosen = rows.filter((row) => choice.labels[row] === cluster);
  const inView = chosen.length ? chosen : rows;
  const extents = axes.map((axis) => extent(axis, inView, everything));
  const box = frame("grid", (...pixels) => scalesOf(axes, extents, pixels));

  const placed = (row) => ({ row, x: box.x(axes[0].values[row]), y: box.y(axes[1].values[row]) });
  const isInside = ({ x, y }) => x >= box.left && x <= box.left + box.width && y >= box.top && y <= box.top + box.height;
  const order = [...rows.filter((row) => choice.labels[row] !== cluster), ...chosen];
  Object.assign(plot, { axes, dots: order.map(placed).filter(isInside) });
  const outside = inView.map(placed).filter((dot) => !isInside(dot));
  paint(box, outside);
  explain(rows, outside);
  byId("tip").hidden = true;
  byId("unchoose").hidden = cluster === null;
  byId("everything").hidden = !everything && !outside.length;
  byId("everything").setAttribute("aria-pressed", everything);
}
