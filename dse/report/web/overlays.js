// Each scenario's best overlay, and the overlays that ran with the same knobs.

const MAX_GRID_COLUMNS = 6;
const MAX_GRID_ROWS = 16;
const MAX_OPEN_FUNCTIONS = 8;

const timeOf = (record) => record.metrics.latency ?? record.metrics.cycles;
const overlayName = (record) => record.overlay.join("+") || "none";
const overlayChip = (record) =>
  chip(record.settings.find((text) => text.startsWith("itcm="))?.slice(5) ?? overlayName(record));

function overlaysView() {
  const ordered = unique([scenario(), ...data.scenarios]);
  const best = ordered.map(bestOverlay).filter(Boolean);
  if (!best.length) return null;
  const lead =
    "An overlay is the set of functions that run from ITCM, the core's fast code memory. " +
    `The best is that of the fastest build${budgets().length ? " within the budgets" : ""}.`;
  return view("overlays", "ITCM overlays", lead, best, overlayGrid());
}

function bestOverlay(own) {
  const allowed = recordsOf(own.eligible).filter((record) => isWithinBudgets(record) && timeOf(record));
  const record = least(
    allowed.filter((each) => each.overlay.length),
    timeOf,
  );
  if (!record) return null;
  const [fastest, used] = [least(allowed, timeOf), record.metrics.itcm_bytes];
  const functions = placedBySize(record).map(([name, size]) => `${name} (${bytes(size)})`);
  const rest = functions.slice(MAX_OPEN_FUNCTIONS);
  return h(
    "div",
    { class: "best-overlay" },
    h(
      "p",
      {},
      h("b", {}, data.scenarios.length > 1 ? `Best for ${own.title}: ` : "Best: "),
      overlayChip(record),
      "in ",
      idLink(record.id),
      used ? `, ${bytes(used)}.` : ".",
    ),
    h(
      "p",
      {},
      gainText(record),
      !fastest.overlay.length && [" A build with no overlay is no slower: ", idLink(fastest.id), "."],
    ),
    !record.gain && data.commands.bare && commandFor("bare", record.id),
    functions.length > 0 && hint(functions.slice(0, MAX_OPEN_FUNCTIONS).join(", ")),
    rest.length > 0 &&
      h("details", { class: "hint" }, h("summary", {}, counted(rest.length, "smaller function")), rest.join(", ")),
  );
}

function overlayColumns() {
  const column = ({ name, ids }) => {
    const records = recordsOf(ids).filter((record) => record.metrics.cycles && isWithinBudgets(record));
    return {
      name,
      fastest: least(records, timeOf),
      cells: new Map(records.map((record) => [overlayName(record), record])),
    };
  };
  return scenario()
    .overlays.map(column)
    .filter(({ cells }) => cells.size > 1)
    .sort((a, b) => timeOf(a.fastest) - timeOf(b.fastest));
}

function overlayGrid() {
  const all = overlayColumns();
  if (!all.length) return null;
  // The fastest builds, and the settings under which most overlays ran.
  const fullest = least(all, ({ cells }) => -cells.size);
  const columns = unique([...all.slice(0, MAX_GRID_COLUMNS - 1), fullest]);
  const behind = ({ fastest }, record) => record.metrics.cycles / fastest.metrics.cycles - 1;
  const tried = columns.flatMap((column) =>
    [...column.cells.values()].map((record) => [behind(column, record), record]),
  );
  const samples = new Map(tried.sort((a, b) => a[0] - b[0]).map(([, record]) => [overlayName(record), record]));
  const names = [...samples.keys()].filter((name) => name !== "none");
  const rows = [...names.slice(0, MAX_GRID_ROWS), ...(samples.has("none") ? ["none"] : [])];
  const cell = (column, name) => {
    const record = column.cells.get(name);
    if (!record) return h("td");
    const change = record.overlay.length > 0 && changeBetween("cycles", column.cells.get("none"), record);
    return gridCell(
      record,
      change?.text ?? named("cycles", record),
      behind(column, record),
      record === columns[0].fastest,
    );
  };
  const row = (name) =>
    h(
      "tr",
      {},
      h("td", { class: "text" }, overlayChip(samples.get(name))),
      columns.map((column) => cell(column, name)),
    );
  const title = ({ name, fastest }) =>
    h("th", {}, withProfile(name), h("small", {}, joined([`id ${fastest.id}`, clockText(fastest)])));
  return [
    h("h3", {}, "With the same knobs"),
    hint(
      "A column has one setting of the knobs, the fastest first. A cell gives the change in cycles from no overlay, " +
        "and a stronger colour means fewer. A blank was not tried, or failed. ",
      all.length > columns.length && `These are ${columns.length} of ${all.length} settings. `,
      names.length > MAX_GRID_ROWS && `These are ${MAX_GRID_ROWS} of their ${names.length} overlays.`,
    ),
    scrolling(
      withArrowKeys(
        table([h("th", { class: "text" }, "overlay"), columns.map(title)], rows.map(row), { class: "grid" }),
      ),
    ),
  ];
}
