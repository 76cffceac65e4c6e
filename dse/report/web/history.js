// How the search went: its progress, its failures, and how the board bore out the simulator.

const MAX_LISTED_FAILURES = 50;

function progressView() {
  const { tried, front, eligible, stopped } = state.scenario;
  if (tried.length < 3 || !front.length) return null;
  const [metric, allowed] = [data.leading, new Set(eligible)];
  const number = new Map(tried.map((id, index) => [id, index + 1]));
  const records = [];
  for (const record of recordsOf(tried.filter((id) => allowed.has(id)))) {
    if (!records.length || record.metrics[metric] < records.at(-1).metrics[metric]) records.push(record);
  }
  const trace = (name, shown, style) => ({
    name,
    hoverinfo: "text",
    ...style,
    x: shown.map((record) => number.get(record.id)),
    y: shown.map((record) => record.metrics[metric]),
    customdata: shown.map((record) => record.id),
    hovertext: shown.map((record) => hoverText([`id ${record.id}`, withUnit(metric, record.metrics[metric])])),
  });
  const draw = (node) => {
    const best = trace("best so far", records, { mode: "lines", line: { shape: "hv", color: INK, width: 1.5 } });
    best.x.push(tried.length);
    best.y.push(best.y.at(-1));
    const found = trace("points of the final front", recordsOf(front), {
      mode: "markers",
      marker: { color: BLUE, size: 8 },
    });
    drawPlot(node, [best, found], {
      xaxis: axis("candidates tried", { rangemode: "tozero" }),
      yaxis: axis(axisTitle(metric)),
    });
  };
  const last = Math.max(...front.map((id) => number.get(id)));
  const lead =
    `The front was complete after ${WHOLE.format(last)} of ${counted(tried.length, "candidate")}.` +
    (stopped ? ` The last search ended: ${stopped}.` : "");
  return view("progress", "Progress of the search", lead, lazyPlot(draw));
}

function confirmedView() {
  const pairs = state.scenario.confirmed;
  if (!pairs.length) return null;
  const errors = pairs.map((pair) => pair.predicted / pair.measured - 1);
  const points = {
    mode: "markers",
    hoverinfo: "text",
    marker: { color: BLUE, size: 8 },
    x: pairs.map((pair) => pair.measured),
    y: pairs.map((pair) => pair.predicted),
    customdata: pairs.map((pair) => pair.id),
    hovertext: pairs.map((pair, i) => hoverText([`id ${pair.id}: predicted ${percent(errors[i])}`, ...pair.settings])),
  };
  const ends = extent([...points.x, ...points.y]);
  const equal = { mode: "lines", hoverinfo: "skip", x: ends, y: ends, line: { color: FAINT, dash: "dash", width: 1 } };
  const layout = { xaxis: axis("cycles on the board"), yaxis: axis("predicted cycles"), showlegend: false };
  const [low, high] = extent(errors);
  const mean = errors.reduce((sum, error) => sum + error, 0) / errors.length;
  const lead =
    `Over ${counted(pairs.length, "candidate")} the prediction is off by ${percent(mean)} on average, ` +
    `from ${percent(low)} to ${percent(high)}. The board's figures are ${data.confirmedBy}. On the dashed line the two agree.`;
  return view(
    "confirmed",
    "Predicted against measured",
    lead,
    lazyPlot((node) => drawPlot(node, [equal, points], layout)),
  );
}

function failuresView() {
  const failed = recordsOf(state.scenario.tried).filter((record) => !isGood(record));
  if (!failed.length) return null;
  const groups = unique(failed.map((record) => record.status))
    .map((status) => failed.filter((record) => record.status === status))
    .sort((a, b) => b.length - a.length);
  const row = (record) =>
    h(
      "tr",
      {},
      h("td", {}, idLink(record.id)),
      h("td", { class: "text" }, chips(record.settings)),
      h("td", { class: "text" }, h("code", {}, record.detail)),
    );
  const group = (records) =>
    h(
      "details",
      {},
      h("summary", {}, h("b", {}, records[0].status), `: ${counted(records.length, "candidate")}`, sharedBy(records)),
      table([], records.slice(0, MAX_LISTED_FAILURES).map(row)),
      records.length > MAX_LISTED_FAILURES &&
        hint(`The first ${MAX_LISTED_FAILURES}; the table of all candidates has the rest.`),
    );
  const lead = `${WHOLE.format(failed.length)} of ${counted(state.scenario.tried.length, "candidate")} failed.`;
  return view("failures", "Failures by cause", lead, groups.map(group), true);
}

/** The settings that all these failures have in common are the first suspects. */
function sharedBy(records) {
  const shared = records[0].settings.filter((text) => records.every((record) => record.settings.includes(text)));
  return records.length > 1 && shared.length > 0 && [", all with ", chips(shared)];
}
