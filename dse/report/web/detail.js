// The selected candidate.

const MAX_NAMED_FUNCTIONS = 5;
const MAX_TIES = 12;

/** In a narrow window the details are a sheet over the page's foot, and must not hide what was chosen. */
function openDetail(chosen = document.activeElement.closest("[data-id], #front-plot")) {
  element("detail").classList.add("open");
  if (getComputedStyle(element("detail")).position === "fixed") chosen?.scrollIntoView({ block: "nearest" });
}

const closeDetail = () => element("detail").classList.remove("open");

function detailHeader(title, ...actions) {
  const close = link("Close", closeDetail, { class: "link close" });
  return h("div", { class: "controls" }, h("h2", {}, title), h("span", { class: "last" }, actions), close);
}

function showDetail() {
  const [record, pinned] = recordsOf([state.selected, state.pinned]);
  const subject = String([state.selected, state.pinned]);
  if (element("detail").dataset.subject !== subject) element("detail").scrollTo(0, 0);
  element("detail").dataset.subject = subject;
  if (record && pinned && pinned !== record) fill(element("detail"), comparison(pinned, record));
  else if (record) fill(element("detail"), details(record));
  else fill(element("detail"), detailHeader("No candidate"), hint("Click a point or a row to see how it is built."));
}

function details(record) {
  const isPinned = state.pinned === record.id;
  const pin = () => update({ pinned: isPinned ? null : record.id });
  const canRun = "measure" in data.commands;
  return [
    detailHeader(
      [`id ${record.id}`, standing(record)],
      link(isPinned ? "Cancel" : "Compare", pin, { "data-key": "pin" }),
    ),
    isPinned && warning("Now choose a second point or row, to compare it with this one."),
    knobList(record),
    !isGood(record) && warning(h("code", {}, record.detail)),
    record.remarks.map((text) => warning(text)),
    isGood(record) && data.commands.export && commandFor("export", record.id),
    isGood(record) && data.commands.renew && [hint("Before an export, catch up:"), command(data.commands.renew)],
    figures(record),
    record.account?.steps.length > 0 && hint(link("Why it differs from the baseline", showAccount)),
    isGood(record) && spreadOf(record),
    itcmWindow(record),
    dtcmWindow(record),
    flashOrder(record),
    canRun && [h("h3", {}, "Measure it again; --set changes it first"), commandFor("measure", record.id)],
    hint(canRun ? "Run these in the folder where dse made this report." : "A replayed result has no image to export."),
    record.image && hint(`Image ${record.image}, run on ${record.rig}`),
  ];
}

function showAccount() {
  closeDetail();
  element("account").scrollIntoView();
}

function knobList(record) {
  const line = (text) => h("p", { class: "knob hint" }, chip(text), data.knobs[text.split("=")[0]]?.help);
  const profile = record.profile in data.profiles && `These knobs are the profile ${record.profile}.`;
  return [
    record.settings.length ? record.settings.map(line) : hint("The baseline: every knob has its first value."),
    hint(record.clock && `The core clock is ${record.clock} MHz. `, profile),
  ];
}

/** The objectives first; the slowest calls only if they are among them. */
function listedMetrics() {
  const isPeak = (metric) => Object.hasOwn(data.operations, metric.match(/(.+)_(max|p99|response)$/)?.[1]);
  return unique([...objectives(), ...metrics.filter((metric) => !isPeak(metric))]);
}

/** A metric's cells, with what it means beneath them. */
function metricRows(metric, cells, note) {
  const attributes = { class: objectives().includes(metric) ? "objective" : undefined };
  const own = cells.map((cell) => h("td", {}, cell));
  return [
    h("tr", attributes, h("td", { class: "text" }, metric), own),
    note && h("tr", { class: "note" }, h("td", { class: "text", colspan: cells.length + 1 }, meaning(note))),
  ];
}

function figures(record) {
  const rowsOf = (metric) => {
    const [low, high] = record.ranges[metric] ?? [];
    const range = low < high ? `, from ${figure(metric, low)} to ${figure(metric, high)}` : "";
    const cells = [withUnit(metric, record.metrics[metric]), changeSpan(changeFromBaseline(metric, record))];
    return metricRows(metric, cells, data.metrics[metric].meaning + range);
  };
  // "0 bytes" would read as an empty DTCM, though it only says that nothing was moved there.
  const isShown = (metric) => hasMetrics(record, [metric]) && (metric !== "dtcm_bytes" || record.metrics[metric] > 0);
  const shown = listedMetrics().filter(isShown);
  const headings = [h("th"), h("th", {}, "value"), h("th", {}, "change")];
  return shown.length > 0 && [table(headings, shown.map(rowsOf)), isGood(record) && changeNote(record)];
}

function changeNote(record) {
  const clock = data.hasClocks ? " at the same clock" : "";
  if (record.baseline === null) return hint(`No change is quoted: the baseline has no good run${clock}.`);
  const name = record.standIn ? "the search's start, as the baseline was not measured" : "the baseline";
  return hint(`Change is from ${name}${clock}: `, idLink(record.baseline), ".");
}

function spreadOf(record) {
  const ties = (objectives() === data.objectives && scenario().ties[record.id]) || [];
  const more = ties.length > MAX_TIES ? ` and ${ties.length - MAX_TIES} more.` : ".";
  return [
    record.runs > 1 && hint(`Spread over ${record.runs} runs: ${(100 * record.spread).toFixed(3)}%.`),
    ties.length > 0 && hint("Within noise of ", separated(ties.slice(0, MAX_TIES).map(idLink)), more),
  ];
}

function itcmWindow(record) {
  const symbols = placedBySize(record);
  const memory = { title: "ITCM", capacity: data.itcmCapacity, noun: "function" };
  const view = memoryWindow(memory, symbols, record.metrics.itcm_bytes, symbols.length ? "veneers, padding" : "overlay");
  return view && [view, isGood(record) && record.overlay.length > 0 && hint(gainText(record))];
}

function dtcmWindow(record) {
  const symbols = placedBySize(record, "data");
  const memory = { title: "DTCM", capacity: data.dtcmCapacity, noun: "variable" };
  return memoryWindow(memory, symbols, record.metrics.dtcm_bytes, symbols.length ? "padding" : "data");
}

function flashOrder({ order }) {
  if (!order) return null;
  const summary = h("summary", {}, `${counted(order.length, "function")}, in this order`);
  const list = h("p", {}, order.map(readable).join(", "));
  return [h("h3", {}, "First in flash"), h("details", { class: "hint" }, summary, list)];
}

/** A bar of what fills a memory. `unnamed` is the word for the bytes that belong to no symbol. */
function memoryWindow({ title, capacity, noun }, symbols, measured, unnamed) {
  const total = (entries) => sum(entries.map(([, size]) => size));
  const used = measured ?? total(symbols);
  if (!used) return null;
  const rest = symbols.slice(MAX_NAMED_FUNCTIONS);
  const parts = [
    ...symbols.slice(0, MAX_NAMED_FUNCTIONS).map(([name, size], i) => [name, size, data.colours[i]]),
    [counted(rest.length, `smaller ${noun}`), total(rest), data.colours[MAX_NAMED_FUNCTIONS]],
    [unnamed, used - total(symbols), "var(--faint)"],
  ].filter(([, size]) => size > 0);
  const stretch = ([name, size, shade]) =>
    h("span", {
      title: name,
      style: `width: ${(100 * size) / Math.max(capacity, used)}%; background: ${shade}`,
    });
  const key = ([name, size, shade]) => h("span", {}, swatch(shade), `${name}, ${bytes(size)}`);
  const restRow = ([name, size]) => h("tr", {}, h("td", { class: "text" }, name), h("td", {}, bytes(size)));
  return [
    h("h3", {}, `${title}: ${WHOLE.format(used)} of ${bytes(capacity)}`),
    h("div", { class: "window" }, parts.map(stretch)),
    h("div", { class: "parts" }, parts.map(key)),
    rest.length > 0 &&
      h("details", { class: "hint" }, h("summary", {}, `The smaller ${noun}s`), table([], rest.map(restRow))),
  ];
}
