// The sortable table of candidates.

const PAGE_ROWS = 100;
const listing = { everything: false, column: data.leading, descending: false, rows: PAGE_ROWS };

function tableColumns() {
  const metricColumn = (metric) => ({
    name: metric,
    unit: unitBeside(metric),
    value: (record) => record.metrics[metric],
    cell: (record) => figure(metric, record.metrics[metric]),
  });
  const changeColumn = {
    name: "change",
    value: (record) => change(record, data.leading),
    cell: (record) => changeSpan(data.leading, change(record, data.leading)),
  };
  const shown = unique([data.leading, ...data.objectives, "aux", "stack", "flash"]).filter(
    (name) => name in data.units,
  );
  const [leading, ...others] = shown.map(metricColumn);
  const idColumn = { name: "id", value: (record) => record.id, cell: (record) => record.id };
  return leading ? [idColumn, leading, changeColumn, ...others] : [idColumn];
}

function listedRecords(columns) {
  const { front, misses, tried } = state.scenario;
  const leaders = front.length ? front : misses;
  const { value } = columns.find((column) => column.name === listing.column) ?? columns[0];
  const sign = listing.descending ? -1 : 1;
  // Rows without the figure go last, whichever way the sort runs.
  const missing = (record) => Number(value(record) === undefined);
  return recordsOf(listing.everything || !leaders.length ? tried : leaders).sort(
    (a, b) => missing(a) - missing(b) || sign * (value(a) - value(b)) || a.id - b.id,
  );
}

function showTable() {
  const { front, misses, tried } = state.scenario;
  const columns = tableColumns();
  const records = listedRecords(columns);
  const update = (changes) => {
    Object.assign(listing, { rows: PAGE_ROWS }, changes);
    showTable();
  };
  const heading = ({ name, unit }) => {
    const isSorted = name === listing.column;
    const onclick = () => update({ column: name, descending: isSorted && !listing.descending });
    return h(
      "th",
      { "aria-sort": isSorted ? (listing.descending ? "descending" : "ascending") : undefined },
      h("button", { onclick }, name, unit && h("small", {}, unit)),
    );
  };
  const row = (record) =>
    h(
      "tr",
      {
        "data-id": record.id,
        tabindex: 0,
        onclick: () => select(record.id),
        onkeydown: ({ key }) => key === "Enter" && select(record.id),
      },
      columns.map((column) => h("td", {}, column.cell(record))),
      h(
        "td",
        { class: "text" },
        chips(record.settings),
        (!isGood(record) || (listing.everything && front.includes(record.id))) && standing(record),
      ),
    );
  const labels = [
    front.length ? `Front (${front.length})` : `Near misses (${misses.length})`,
    `All (${WHOLE.format(tried.length)})`,
  ];
  fill(
    element("candidates"),
    h(
      "div",
      { class: "controls" },
      h("h2", {}, "Candidates"),
      h(
        "span",
        { class: "switch last" },
        switcher(labels, Number(listing.everything), (i) => update({ everything: i === 1 })),
      ),
    ),
    table(
      [columns.map(heading), h("th", { class: "text" }, "knobs that differ from the baseline")],
      records.slice(0, listing.rows).map(row),
    ),
    records.length > listing.rows &&
      hint(
        `The first ${listing.rows} of ${WHOLE.format(records.length)}. `,
        h("button", { class: "link", onclick: () => update({ rows: 2 * listing.rows }) }, "Show more"),
      ),
  );
  markSelectedRow();
}

function markSelectedRow() {
  for (const row of element("candidates").querySelectorAll("tr[data-id]")) {
    row.setAttribute("aria-selected", Number(row.dataset.id) === state.selected);
  }
}
