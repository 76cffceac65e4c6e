// What knobs, clocks and overlays do, from candidates that differ in nothing else.

const MAX_EFFECTS = 40;
const MAX_GRID_COLUMNS = 14;
const MAX_GRID_ROWS = 16;

function knobsView() {
  const cycles = (effect) => effect.changes.cycles[1];
  const all = state.scenario.effects.filter((effect) => effect.changes.cycles);
  const effects = all.sort((a, b) => Math.abs(cycles(b)) - Math.abs(cycles(a))).slice(0, MAX_EFFECTS)
    .sort((a, b) => cycles(a) - cycles(b));
  if (!effects.length) return null;
  const moved = (metric) => effects.some((effect) => effect.changes[metric]?.[1]);
  const operations = Object.keys(data.mix).length > 1 ? Object.keys(data.mix) : [];
  const others = [...operations, "ram", "aux", "stack", "flash", "itcm_bytes"].filter(moved);
  // One ruinous setting would otherwise flatten every other bar.
  const [low, high] = extent([0, ...effects.map(cycles)]);
  const top = low < 0 ? Math.min(high, -low) : high;
  const place = (value) => 100 * (Math.min(value, top) - low) / (top - low || 1);
  const bar = (value) => h("td", { class: `bar ${tone(value)}` },
    h("span", { style: `left: ${place(Math.min(value, 0))}%; width: ${Math.abs(place(value) - place(0))}%;
      ${value > top ? "mask: linear-gradient(90deg, black 70%, transparent)" : ""}` }),
    h("span", { class: "zero", style: `left: ${place(0)}%` }));
  const row = ({ setting, pairs, changes }) => h("tr", {},
    h("td", { class: "text" }, chips([setting])),
    h("td", {}, h("b", {}, changeSpan("cycles", changes.cycles[1]))),
    bar(changes.cycles[1]),
    others.map((metric) => h("td", {}, changeSpan(metric, changes[metric]?.[1]))),
    h("td", { class: "hint" }, pairs),
    h("td", { class: "hint" }, pairs > 1 && `${percent(changes.cycles[0])} to ${percent(changes.cycles[2])}`));
  const headings = ["cycles", "", ...others, "pairs", "range of cycles"].map((name) => h("th", {}, name));
  const lead = "The median change, over the pairs of candidates that differ only in that setting; sizes are in bytes. " +
    `Effects do not add up.${all.length > MAX_EFFECTS ? ` These are the ${MAX_EFFECTS} largest of ${all.length}.` : ""}`;
  return view("knobs", "What each knob gains and costs", lead,
    table([h("th", { class: "text" }, "setting"), headings], effects.map(row)), true);
}

function clockView(metric, lead) {
  const sweeps = state.scenario.clocks.slice(0, SYMBOLS.length).map(({ name, ids }) => ({
    name,
    records: recordsOf(ids).filter((record) => metric in record.metrics).sort((a, b) => a.clock - b.clock),
  })).filter(({ records }) => records.length > 1);
  if (!sweeps.length) return null;
  // Builds differ by far more than clocks do, so cycles are shown against each build's own least.
  const isRelative = metric === "cycles";
  const trace = ({ name, records }, index) => {
    const values = records.map((record) => record.metrics[metric]);
    return {
      name: plotText(shortened(name, 40)), mode: "lines+markers", hoverinfo: "text", ...seriesStyle(index),
      x: records.map((record) => record.clock),
      y: isRelative ? values.map((value) => 100 * (value / Math.min(...values) - 1)) : values,
      customdata: records.map((record) => record.id),
      hovertext: records.map((record, i) => hoverText([`id ${record.id}`, withUnit(metric, values[i]), ...record.settings])),
    };
  };
  const yaxis = isRelative ? axis("cycles above the build's least (%)") : axis(axisTitle(metric), { rangemode: "tozero" });
  const draw = (node) => drawPlot(node, sweeps.map(trace), { xaxis: axis("clock (MHz)"), yaxis, showlegend: true });
  return view(`clock-${metric}`, `${metric[0].toUpperCase()}${metric.slice(1)} across the clocks`, lead, lazyPlot(draw));
}

function overlaysView() {
  const overlayOf = (record) => record.settings.find((text) => text.startsWith("itcm="))?.slice(5) ?? "none";
  const cycles = (record) => record.metrics.cycles;
  const columns = state.scenario.overlays.slice(0, MAX_GRID_COLUMNS).map(({ name, ids }) => {
    const records = recordsOf(ids).filter(cycles);
    return { name, best: least(records, cycles), cells: new Map(records.map((record) => [overlayOf(record), record])) };
  }).filter((column) => column.best).sort((a, b) => a.best.clock - b.best.clock || a.name.localeCompare(b.name));
  if (!columns.length) return null;
  const gap = (column, overlay) => cycles(column.cells.get(overlay)) / cycles(column.best) - 1;
  const triedIn = (overlay) => columns.filter((column) => column.cells.has(overlay));
  const closest = (overlay) => Math.min(...triedIn(overlay).map((column) => gap(column, overlay)));
  const all = unique(columns.flatMap((column) => [...column.cells.keys()]))
    .sort((a, b) => closest(a) - closest(b) || triedIn(b).length - triedIn(a).length);
  const rows = unique([...all.slice(0, MAX_GRID_ROWS), ...all.filter((overlay) => overlay === "none")]);
  const cell = (column, overlay) => {
    const record = column.cells.get(overlay);
    if (!record) return h("td");
    const behind = gap(column, overlay);
    const style = behind ? `background: rgb(0 114 178 / ${0.06 + 0.34 * Math.exp(-behind / 0.005)})` : undefined;
    const attributes = { "data-id": record.id, title: `id ${record.id}`, onclick: () => reveal(record.id) };
    return h("td", { ...attributes, class: behind ? undefined : "best", style }, behind ? percent(behind) : "best");
  };
  const lead = "Cycles behind the best overlay that was tried with the same knobs; a blank was not tried, or failed." +
    (all.length > rows.length ? ` These are ${rows.length} of ${all.length} overlays.` : "") +
    (state.scenario.overlays.length > MAX_GRID_COLUMNS ? ` Shown for the ${MAX_GRID_COLUMNS} settings with most trials.` : "");
  return view("overlays", "ITCM overlays", lead, table(
    [h("th", { class: "text" }, "overlay"), columns.map((column) => h("th", {}, column.name))],
    rows.map((overlay) => h("tr", {}, h("td", { class: "text" }, chips([overlay])), columns.map((column) => cell(column, overlay)))),
    { class: "grid" }), true);
}
