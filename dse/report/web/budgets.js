// Sliders for memory, which pick the best point within them.

const BUDGETED = ["ram", "aux", "device_ram"];
const budgets = new Map();

function showBudgets() {
  budgets.clear();
  const records = recordsOf(state.scenario.eligible);
  const sliders = BUDGETED.map((metric) => slider(metric, records)).filter(Boolean);
  element("budgets").hidden = !sliders.length;
  fill(element("budgets"), h("div", { class: "sliders" }, sliders), h("div", { id: "within" }));
}

/** It stops only at sizes that occur, since nothing changes between them. */
function slider(metric, records) {
  const sizes = unique(records.map((record) => record.metrics[metric]))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  if (sizes.length < 2) return null;
  const reading = h("b", {}, "any");
  const oninput = ({ target }) => {
    const size = sizes[target.value];
    if (size === undefined) budgets.delete(metric);
    else budgets.set(metric, size);
    reading.textContent = size === undefined ? "any" : `\u2264 ${withUnit(metric, size)}`;
    target.setAttribute("aria-valuetext", reading.textContent);
    applyBudgets(records);
  };
  const input = h("input", { type: "range", name: metric, min: 0, max: sizes.length, value: sizes.length, oninput });
  return h("label", {}, `Budget for ${metric}: `, reading, input);
}

function applyBudgets(records) {
  const fitting = records.filter((record) => [...budgets].every(([metric, size]) => record.metrics[metric] <= size));
  const order = unique([data.leading, ...data.objectives]);
  const compare = (a, b) => order.reduce((sign, metric) => sign || a.metrics[metric] - b.metrics[metric], 0);
  const [best] = fitting.sort(compare);
  const limits = [...budgets].map(([metric, size]) => ` --limit "${metric}<=${size}"`).join("");
  const verdict = best
    ? ["Best within these budgets: ", idLink(best.id), `, at ${withUnit(data.leading, best.metrics[data.leading])}.`]
    : "No candidate fits all of these budgets.";
  fill(element("within"), budgets.size > 0 && [h("p", {}, verdict), best && command(data.frontCommand + limits)]);
  select(best?.id ?? null);
}

/** Shade what is over budget, where a budget's metric is on an axis. */
function budgetShapes(x, y, xScale, yScale, xref) {
  const shade = { type: "rect", layer: "below", fillcolor: "rgba(86, 98, 114, 0.12)", line: { width: 0 } };
  const shapes = [];
  if (budgets.get(x) < xScale.range?.[1]) {
    shapes.push({ ...shade, xref, x0: budgets.get(x), x1: xScale.range[1], yref: "paper", y0: 0, y1: 1 });
  }
  if (budgets.get(y) < yScale.range?.[1]) {
    shapes.push({ ...shade, xref: `${xref} domain`, x0: 0, x1: 1, yref: "y", y0: budgets.get(y), y1: yScale.range[1] });
  }
  return shapes;
}
