// Two candidates side by side.

function comparison(first, second) {
  const pair = [first, second];
  const headings = (name) => [h("th", { class: "text" }, name), pair.map(({ id }) => h("th", {}, `id ${id}`))];
  const stop = link("Stop comparing", () => update({ pinned: null }), { "data-key": "pin" });
  const remarks = (record) => (isGood(record) ? record.remarks : [`${record.status}: ${record.detail}`]);
  const knobs = Object.keys(data.knobs).filter((name) => knobValue(first, name) !== knobValue(second, name));
  const knobRow = (name) =>
    h(
      "tr",
      {},
      h("td", { class: "text" }, name, meaning(data.knobs[name].help)),
      pair.map((record) => h("td", {}, h("code", {}, String(knobValue(record, name)) || '""'))),
    );
  const figureRow = (metric) => {
    const values = pair.map((record) => figure(metric, record.metrics[metric]));
    const note = joined([unitOf(metric), data.metrics[metric].meaning]);
    return metricRows(metric, [...values, changeSpan(changeBetween(metric, first, second))], note);
  };
  const figured = listedMetrics().filter((metric) => pair.some((record) => hasMetrics(record, [metric])));
  return [
    detailHeader(`id ${first.id} and id ${second.id}`, stop),
    pair.map((record) => hint(`id ${record.id} ${clockText(record)} `, standing(record))),
    pair.map((record) => remarks(record).map((text) => warning(`id ${record.id}: ${text}`))),
    h("h3", {}, "This measures what each difference buys"),
    commandFor("compare", first.id, second.id),
    knobs.length ? table(headings("knob"), knobs.map(knobRow)) : hint("No knob differs."),
    otherFlags(first.files ?? {}, second.files ?? {}),
    table([headings("metric"), h("th", {}, "change")], figured.map(figureRow)),
    onlyInItcm(first, second),
    onlyInItcm(second, first),
    onlyInDtcm(first, second),
    onlyInDtcm(second, first),
    String(first.order) !== String(second.order) && hint("They order their functions in flash differently."),
  ];
}

function otherFlags(ours, theirs) {
  const names = Object.keys({ ...ours, ...theirs }).filter((name) => ours[name] !== theirs[name]);
  return names.length > 0 && hint(`Other flags or another profile: ${names.sort().join(", ")}`);
}

function onlyInDtcm(record, other) {
  const inDtcm = (each) => placedBySize(each, "data").map(([name]) => name);
  const theirs = new Set(inDtcm(other));
  const names = other.image ? inDtcm(record).filter((name) => !theirs.has(name)) : [];
  return names.length > 0 && [h("h3", {}, `In DTCM only in id ${record.id}`), h("p", {}, names.map(chip))];
}

/** Without both images, groups stand for their functions. */
function onlyInItcm(record, other) {
  const inItcm = (each) => (record.image && other.image ? placedBySize(each).map(([name]) => name) : each.overlay);
  const theirs = new Set(inItcm(other));
  const names = inItcm(record).filter((name) => !theirs.has(name));
  return names.length > 0 && [h("h3", {}, `In ITCM only in id ${record.id}`), h("p", {}, names.map(chip))];
}
