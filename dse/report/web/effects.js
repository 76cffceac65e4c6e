// What knobs, clocks and overlays do, from candidates that differ in nothing else.

const MAX_EFFECTS = 40;
const MAX_GRID_COLUMNS = 14;
const MAX_GRID_ROWS = 16;

function knobsView() {
  const cycles = (effect) => effect.changes.cycles[1];
  const all = state.scenario.effects.filter((effect) => effect.changes.cycles);
  const effects = all
    .sort((a, b) => Math.abs(cycles(b)) - Math.abs(cycles(a)))
    .slice(0, MAX_EFFECTS)
    .sort((a, b) => cycles(a) - cycles(b));
  if (!effects.length) return null;
  const moved = (metric) => effects.some((effect) => effect.changes[metric]?.[1]);
  const operations = Object.keys(data.mix).length > 1 ? Object.keys(data.mix) : [];
  const others = [...operations, "ram", "aux", "stack", "flash", "itcm_bytes"].filter(moved);
  // One ruinous setting would otherwise flatten every other bar.
  const [low, high] = extent([0, ...effects.map(cycles)]);
  const top = low < 0 ? Math.min(high, -low) : high;
  const place = (value) => (100 * (Math.min(value, top) - low)) / (top - low || 1);
  const bar = (value) =>
    h(
      "td",
      { class: `bar ${tone(value)}` },
      h("span", {
        style: `left: ${place(Math.min(value, 0))}%; width: ${Math.abs(place(value) - place(0))}%;
      ${value > top ? "mask: linear-gradient(90deg, black 70%, transparent)" : ""}`,
      }),
      h("span", { class: "zero", style: `left: ${place(0)}%` }),
    );
  const row = ({ setting, pairs, changes }) =>
    h(
      "tr",
      {},
      h("td", { class: "text" }, chips([setting])),
      h("td", {}, h("b", {}, changeSpan("cycles", changes.cycles[1]))),
      bar(changes.cycles[1]),
      others.map((metric) => h("td", {}, changeSpan(metric, changes[metric]?.[1]))),
      h("td", { class: "hint" }, pairs),
      h("td", { class: "hint" }, pairs > 1 && `${percent(changes.cycles[0])} to ${percent(changes.cycles[2])}`),
    );
  const headings = ["cycles", "", ...others, "pairs", "range of cycles"].map((name) => h("th", {}, name));
  const lead =
    "The median change, over the pairs of candidates that differ only in that setting; sizes are in bytes. " +
    `Effects do not add up.${all.length > MAX_EFFECTS ? ` These are the ${MAX_EFFECTS} largest of ${all.length}.` : ""}`;
  return view(
    "knobs",
    "What each knob gains and costs",
    lead,
    table([h("th", { class: "text" }, "setting"), headings], effects.map(row)),
    true,
  );
}

function clocksView() {
  const sweeps = state.scenario.clocks
    .slice(0, SYMBOLS.length)
    .map(({ name, ids }) => ({
      name,
      records: recordsOf(ids)
        .filter((record) => record.metrics.latency)
        .sort((a, b) => a.clock - b.clock),
    }))
    .filter(({ records }) => records.length > 1);
  if (!sweeps.length) return null;
  const traces = ({ name, records }, index) => {
    const lines = ({ id, metrics, settings }) => [
      `id ${id}`,
      withUnit("latency", metrics.latency),
      withUnit("cycles", metrics.cycles),
      ...settings,
    ];
    const common = {
      name: plotText(shortened(name, 34)),
      legendgroup: index,
      mode: "lines+markers",
      hoverinfo: "text",
      ...seriesStyle(index),
      x: records.map((record) => record.clock),
      customdata: records.map((record) => record.id),
      hovertext: records.map((record) => hoverText(lines(record))),
    };
    // Builds differ by far more than clocks do, so cycles are shown against each build's own least.
    const cycles = records.map((record) => record.metrics.cycles);
    const extra = cycles.map((value) => 100 * (value / Math.min(...cycles) - 1));
    return [
      { ...common, y: records.map((record) => record.metrics.latency) },
      { ...common, y: extra, xaxis: "x2", yaxis: "y2", showlegend: false },
    ];
  };
  const draw = (node) =>
    drawPlot(node, sweeps.flatMap(traces), {
      xaxis: axis("clock (MHz)", { ...LOG_SCALE, domain: [0, 0.45] }),
      xaxis2: axis("clock (MHz)", { domain: [0.55, 1], anchor: "y2" }),
      yaxis: axis(axisTitle("latency"), LOG_SCALE),
      yaxis2: axis("cycles over the least (%)", { anchor: "x2" }),
      legend: { x: 1.01, y: 1, tracegroupgap: 0 },
      showlegend: true,
    });
  const lead =
    "For the builds that ran at several clocks. A faster clock needs more flash wait states, and so more cycles.";
  return view("clocks", "Latency and cycles across the clocks", lead, lazyPlot(draw), true);
}

function overlaysView() {
  const overlayOf = (record) => record.overlay.join("+") || "none";
  const cycles = (record) => record.metrics.cycles;
  const columns = state.scenario.overlays
    .slice(0, MAX_GRID_COLUMNS)
    .map(({ name, ids }) => {
      const records = recordsOf(ids).filter(cycles);
      return {
        name,
        best: least(records, cycles),
        cells: new Map(records.map((record) => [overlayOf(record), record])),
      };
    })
    .filter((column) => column.best)
    .sort((a, b) => a.best.clock - b.best.clock || a.name.localeCompare(b.name));
  if (!columns.length) return null;
  const gap = (column, overlay) => cycles(column.cells.get(overlay)) / cycles(column.best) - 1;
  const triedIn = (overlay) => columns.filter((column) => column.cells.has(overlay));
  const closest = (overlay) => Math.min(...triedIn(overlay).map((column) => gap(column, overlay)));
  const all = unique(columns.flatMap((column) => [...column.cells.keys()])).sort(
    (a, b) => closest(a) - closest(b) || triedIn(b).length - triedIn(a).length,
  );
  const rows = unique([...all.slice(0, MAX_GRID_ROWS), ...all.filter((overlay) => overlay === "none")]);
  const cell = (column, overlay) =>
    column.cells.has(overlay) ? gridCell(column.cells.get(overlay), gap(column, overlay)) : h("td");
  const label = (overlay) => {
    const { settings } = triedIn(overlay)[0].cells.get(overlay);
    return chips([settings.find((text) => text.startsWith("itcm="))?.slice("itcm=".length) ?? overlay]);
  };
  const heading = ({ name, best }) => h("th", {}, name, data.hasClocks && h("small", {}, `${best.clock} MHz`));
  const lead =
    "Cycles behind the best overlay that was tried with the same knobs; a blank was not tried, or failed." +
    (all.length > rows.length ? ` These are ${rows.length} of ${all.length} overlays.` : "") +
    (state.scenario.overlays.length > MAX_GRID_COLUMNS
      ? ` Shown for the ${MAX_GRID_COLUMNS} settings with most trials.`
      : "");
  return view(
    "overlays",
    "ITCM overlays",
    lead,
    table(
      [h("th", { class: "text" }, "overlay"), columns.map(heading)],
      rows.map((overlay) =>
        h(
          "tr",
          {},
          h("td", { class: "text" }, label(overlay)),
          columns.map((column) => cell(column, overlay)),
        ),
      ),
      { class: "grid" },
    ),
    true,
  );
}
