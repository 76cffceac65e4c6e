// The selected candidate.

const MAX_NAMED_FUNCTIONS = 5;
const MAX_TIES = 12;

function showDetail() {
  const record = byId.get(state.selected);
  if (!record) {
    fill(element("detail"), hint("Click a point or a row to see its knobs, its figures and how to build it."));
    return;
  }
  const commands = Object.entries(record.commands);
  fill(
    element("detail"),
    h("h2", {}, `id ${record.id}`, standing(record)),
    h("p", {}, chips(record.settings)),
    record.detail && h("p", { class: "text" }, h("code", {}, record.detail)),
    figures(record),
    isGood(record) && spreadOf(record),
    itcmWindow(record),
    commands.reverse().map(([name, text]) => [h("h3", {}, name), command(text)]),
    hint(
      commands.length
        ? "Run these in the folder where dse made this report."
        : "A replayed result has no image to measure or export.",
    ),
    record.image && hint(`Image ${record.image}, run on ${record.rig}`),
  );
}

function standing(record) {
  const { front, eligible, tried } = state.scenario;
  if (front.includes(record.id)) return h("span", { class: "tag front" }, "on the front");
  let text = eligible.includes(record.id) ? "not on the front" : "outside the limits";
  if (!tried.includes(record.id)) text = "outside --set";
  return h("span", { class: "tag" }, isGood(record) ? text : record.status);
}

function figures(record) {
  const isPeak = (metric) => metric.endsWith("_max") && metric.slice(0, -4) in data.operations;
  const shown = unique([...data.objectives, ...metrics.filter((metric) => !isPeak(metric))]).filter(
    (metric) => metric in record.metrics,
  );
  const range = (metric) => {
    const [low, high] = record.ranges[metric] ?? [];
    return low === undefined
      ? h("td")
      : h(
          "td",
          { class: "hint", title: `${figure(metric, low)} to ${figure(metric, high)}` },
          `${((100 * (high - low)) / record.metrics[metric]).toFixed(2)}%`,
        );
  };
  const hasRanges = Object.keys(record.ranges).length > 0;
  const rows = shown.map((metric) =>
    h(
      "tr",
      { class: data.objectives.includes(metric) ? "objective" : undefined },
      h("td", { class: "text" }, metric, unitBeside(metric) && h("span", { class: "hint" }, ` ${unitBeside(metric)}`)),
      h("td", {}, figure(metric, record.metrics[metric])),
      h("td", {}, changeSpan(metric, change(record, metric))),
      hasRanges && range(metric),
    ),
  );
  const headings = [
    h("th"),
    h("th", {}, "value"),
    h("th", {}, "change"),
    hasRanges && h("th", { title: "The slowest iteration less the fastest, over the mean" }, "min\u2013max"),
  ];
  return rows.length > 0 && [table(headings, rows), isGood(record) && changeNote(record)];
}

function changeNote(record) {
  const clock = data.hasClocks ? " at the same clock" : "";
  if (record.baseline === null) return hint(`No change is quoted: the baseline has no good run${clock}.`);
  const name = record.standIn ? "the search's start, as the baseline was not measured" : "the baseline";
  return hint(`Change is from ${name}${clock}: `, idLink(record.baseline), ".");
}

function spreadOf(record) {
  const ties = state.scenario.ties[record.id] ?? [];
  return [
    record.runs > 1 && hint(`Spread over ${record.runs} runs: ${(100 * record.spread).toFixed(3)}%.`),
    ties.length > 0 &&
      hint(
        "Within noise of ",
        ties.slice(0, MAX_TIES).map((id, i) => [i > 0 && ", ", idLink(id)]),
        ties.length > MAX_TIES ? ` and ${ties.length - MAX_TIES} more.` : ".",
      ),
  ];
}

function itcmWindow(record) {
  const functions = Object.entries(record.placed).sort((a, b) => b[1] - a[1]);
  const total = (entries) => entries.reduce((sum, [, size]) => sum + size, 0);
  const used = record.metrics.itcm_bytes ?? total(functions);
  if (!used) return null;
  const rest = functions.slice(MAX_NAMED_FUNCTIONS);
  const parts = [
    ...functions.slice(0, MAX_NAMED_FUNCTIONS).map(([name, size], i) => [name, size, data.colours[i]]),
    [counted(rest.length, "smaller function"), total(rest), data.colours[MAX_NAMED_FUNCTIONS]],
    [functions.length ? "veneers, padding" : "overlay", used - total(functions), FAINT],
  ].filter(([, size]) => size > 0);
  const width = (size) => `${(100 * size) / Math.max(data.itcmCapacity, used)}%`;
  return [
    h("h3", {}, `ITCM: ${WHOLE.format(used)} of ${WHOLE.format(data.itcmCapacity)} bytes`),
    h(
      "div",
      { class: "window" },
      parts.map(([name, size, colour]) =>
        h("span", { title: name, style: `width: ${width(size)}; background: ${colour}` }),
      ),
    ),
    h(
      "div",
      { class: "parts" },
      parts.map(([name, size, colour]) =>
        h("span", {}, h("span", { class: "swatch", style: `background: ${colour}` }), `${name} ${WHOLE.format(size)}`),
      ),
    ),
    rest.length > 0 &&
      h(
        "details",
        { class: "hint" },
        h("summary", {}, "The smaller functions"),
        table(
          [],
          rest.map(([name, size]) => h("tr", {}, h("td", { class: "text" }, name), h("td", {}, WHOLE.format(size)))),
        ),
      ),
  ];
}
