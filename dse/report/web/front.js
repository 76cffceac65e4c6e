// The best point for each objective, and the plot of the front.

const MAX_PANELS = 3;
const MAX_FAINT_POINTS = 600;
const THINNING_CELLS = 100;
const frontView = { y: data.leading, xs: openingAxes(), everything: false, paper: true };

/** One panel for each further objective: flat views that share an axis read better than a cube. */
function openingAxes() {
  const others = data.objectives.filter((metric) => metric !== data.leading).slice(0, MAX_PANELS);
  const company = ["ram", "flash", ...metrics].find((metric) => metric in data.units && metric !== data.leading);
  return others.length ? others : [company ?? data.leading];
}

function showAnswers() {
  const { front, misses, tried } = state.scenario;
  const card = (title, record, metric) =>
    h(
      "button",
      { class: "answer", "aria-pressed": record.id === state.selected, onclick: () => select(record.id) },
      h("span", { class: "hint" }, `${title} \u00b7 id ${record.id}`),
      h(
        "strong",
        {},
        withUnit(metric, record.metrics[metric]),
        Boolean(change(record, metric)) && changeSpan(metric, change(record, metric)),
      ),
      h(
        "span",
        { class: "hint" },
        data.objectives
          .filter((other) => other !== metric)
          .map((other) => `${other} ${figure(other, record.metrics[other])}`)
          .join(" \u00b7 "),
      ),
    );
  if (front.length) {
    const best = (metric) => least(recordsOf(front), (record) => record.metrics[metric]);
    fill(
      element("answers"),
      data.objectives.map((metric) => card(`Least ${metric}`, best(metric), metric)),
    );
    return;
  }
  const cause = misses.length ? "meets the limits" : "gave a result";
  fill(
    element("answers"),
    h("p", { class: "answer" }, h("strong", {}, "No front"), `None of ${counted(tried.length, "candidate")} ${cause}.`),
    recordsOf(misses).map((record) => card("Near miss", record, data.leading)),
  );
}

function showFrontControls() {
  const changed = (action) => (value) => {
    action(value);
    drawFront();
  };
  const paperBox = h("input", { type: "checkbox", onchange: changed(() => (frontView.paper = paperBox.checked)) });
  paperBox.checked = frontView.paper;
  fill(
    element("front-controls"),
    menu(
      "Plot",
      metrics,
      frontView.y,
      changed((metric) => (frontView.y = metric)),
    ),
    frontView.xs.map((x, i) =>
      menu(
        i ? "and" : "against",
        metrics,
        x,
        changed((metric) => (frontView.xs[i] = metric)),
      ),
    ),
    state.scenario.paper.length > 0 && h("label", {}, paperBox, " the paper's front"),
    h(
      "span",
      { class: "switch last" },
      switcher(
        ["Near the front", "Everything"],
        Number(frontView.everything),
        changed((index) => (frontView.everything = index === 1)),
      ),
    ),
  );
}

/** The points that no other beats in these two metrics, from left to right. */
function staircase(records, x, y) {
  const steps = [];
  for (const record of [...records].sort((a, b) => a.metrics[x] - b.metrics[x] || a.metrics[y] - b.metrics[y])) {
    if (!steps.length || record.metrics[y] < steps.at(-1).metrics[y]) steps.push(record);
  }
  return steps;
}

function pointsTrace(name, records, x, style) {
  const { y } = frontView;
  const lines = (record) => [
    record.id === undefined ? "The paper's firmware, on their board" : `id ${record.id}`,
    ...unique([y, x]).map((metric) => `${metric}: ${withUnit(metric, record.metrics[metric])}`),
    ...record.settings,
  ];
  const shown = records.filter((record) => x in record.metrics && y in record.metrics);
  return {
    name,
    legendgroup: name,
    type: "scatter",
    mode: "markers",
    hoverinfo: "text",
    x: shown.map((record) => record.metrics[x]),
    y: shown.map((record) => record.metrics[y]),
    customdata: shown.map((record) => record.id),
    hovertext: shown.map((record) => hoverText(lines(record))),
    ...style,
  };
}

function frontLayers() {
  const { scenario } = state;
  const [front, good] = [recordsOf(scenario.front), goodRecords()];
  const [onFront, allowed] = [new Set(scenario.front), new Set(scenario.eligible)];
  const leaders = front.length ? front : recordsOf(scenario.misses);
  return {
    front,
    leaders,
    dominated: good.filter((record) => allowed.has(record.id) && !onFront.has(record.id)),
    excluded: good.filter((record) => !allowed.has(record.id)),
    baselines: recordsOf(unique(leaders.map((record) => record.baseline))).filter(Boolean),
    paper: frontView.paper ? scenario.paper : [],
    selected: recordsOf([state.selected]).filter((record) => record && isGood(record)),
  };
}

function panelTraces(layers, x) {
  const { y } = frontView;
  const outline = (symbol, size, color) => ({ symbol, size, color, line: { width: 2 } });
  const isTrade = x !== y && [x, y].every((metric) => data.objectives.includes(metric));
  const steps = isTrade ? staircase(layers.front, x, y) : layers.front;
  const elsewhere = layers.front.filter((record) => !steps.includes(record));
  const line = isTrade ? { mode: "lines+markers", line: { shape: "hv", color: BLUE, width: 1.5 } } : {};
  const baselineName = layers.leaders.some((record) => record.standIn) ? "search's start" : "baseline";
  return [
    pointsTrace("outside the limits", layers.excluded, x, { marker: { color: FAINT, size: 5, symbol: "x-thin-open" } }),
    pointsTrace("dominated", layers.dominated, x, { marker: { color: FAINT, size: 6, opacity: 0.6 } }),
    pointsTrace("paper (their firmware)", layers.paper, x, { marker: { color: PINK, size: 10, symbol: "diamond" } }),
    pointsTrace(baselineName, layers.baselines, x, { marker: outline("square-open", 14, INK) }),
    pointsTrace("front, by another objective", elsewhere, x, { marker: outline("circle-open", 7, BLUE) }),
    pointsTrace("front", steps, x, { marker: { color: BLUE, size: 10, line: { color: "white", width: 1 } }, ...line }),
    pointsTrace("selected", layers.selected, x, { marker: outline("circle-open", 21, ORANGE), hoverinfo: "skip" }),
  ].filter((trace) => trace.x.length);
}

/** Around the given records; logarithmic when they lie far apart, as they do across clocks. */
function scaleFor(metric, records) {
  const values = records.map((record) => record.metrics[metric]).filter((value) => value !== undefined);
  if (!values.length) return {};
  const [low, high] = extent(values);
  if (isTiming(metric) && low > 0 && high > 4 * low) {
    return { ...LOG_SCALE, range: [Math.log10(low) - 0.05, Math.log10(high) + 0.05] };
  }
  const span = Math.max(high - low, 0.02 * high) || 1;
  return { type: "linear", range: [low - 0.08 * span, high + 0.12 * span] };
}

/** From 0 to 1 along the axis. */
function position(scale, value) {
  const at = scale.type === "log" ? Math.log10(value) : value;
  return (at - scale.range[0]) / (scale.range[1] - scale.range[0]);
}

const isInside = (scale, value) => value === undefined || Math.abs(position(scale, value) - 0.5) <= 0.5;

/** Of very many points, one for each spot in view: thousands would make every redraw slow, and look the same. */
function thinned(records, x, xScale, yScale) {
  if (records.length <= MAX_FAINT_POINTS || !xScale.range || !yScale.range) return records;
  const spots = new Map();
  for (const record of records) {
    const cells = [position(xScale, record.metrics[x]), position(yScale, record.metrics[frontView.y])].map((share) =>
      Math.floor(share * THINNING_CELLS),
    );
    if (cells.every((cell) => cell >= 0 && cell < THINNING_CELLS)) spots.set(cells.join(), record);
  }
  return [...spots.values()];
}

function drawFront() {
  const { y, xs } = frontView;
  const [layers, good] = [frontLayers(), goodRecords()];
  element("front").hidden = !good.length;
  if (!good.length) return Promise.resolve();
  const near = [
    ...(frontView.everything ? good : layers.leaders),
    ...layers.baselines,
    ...layers.paper,
    ...layers.selected,
  ];
  const yScale = scaleFor(y, near);
  const level = good.filter((record) => isInside(yScale, record.metrics[y]));
  const layout = { yaxis: axis(axisTitle(y), yScale), shapes: [], showlegend: true };
  layout.legend = { orientation: "h", x: 0, y: 1.01, yanchor: "bottom", traceorder: "reversed" };
  // Keeps the reader's zoom when only the selection changes.
  layout.uirevision = JSON.stringify([state.scenario.title, frontView]);
  const traces = [];
  xs.forEach((x, i) => {
    const suffix = i ? i + 1 : "";
    const domain = [i / xs.length + (i ? 0.02 : 0), (i + 1) / xs.length];
    const scale = scaleFor(x, isTiming(x) ? near : [...near, ...level]);
    layout[`xaxis${suffix}`] = axis(axisTitle(x), { ...scale, domain });
    layout.shapes.push(...budgetShapes(x, y, scale, yScale, `x${suffix}`));
    const [dominated, excluded] = [layers.dominated, layers.excluded].map((all) => thinned(all, x, scale, yScale));
    for (const trace of panelTraces({ ...layers, dominated, excluded }, x)) {
      traces.push({ ...trace, xaxis: `x${suffix}`, showlegend: !traces.some((other) => other.name === trace.name) });
    }
  });
  const hidden = good.filter(
    (record) => !isInside(yScale, record.metrics[y]) || !isInside(layout.xaxis, record.metrics[xs[0]]),
  ).length;
  fill(
    element("front-note"),
    "Lower and further left is better. Click a point; drag to zoom. ",
    hidden > 0 && `Off the scale: ${counted(hidden, "candidate")}. `,
    Math.max(layers.dominated.length, layers.excluded.length) > MAX_FAINT_POINTS &&
      "Faint points that overlap are drawn once; the table has them all. ",
    layers.paper.length > 0 &&
      "The paper's points are another firmware on a real board, and their RAM includes a different harness.",
  );
  return drawPlot(element("front-plot"), traces, layout);
}
