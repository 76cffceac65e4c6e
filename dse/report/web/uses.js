// Which profile wins as a key is used more often, for spaces with an operation that fills the auxiliary state.

const MAX_USES = 10000;
const LISTED_USES = [1, 2, 3, 5, 10, 30, 100, 1000, MAX_USES];

function usesView() {
  const operations = Object.entries(data.operations).filter(([name]) => name in data.units);
  const once = operations.filter(([, operation]) => operation.fills_aux).map(([name]) => name);
  const each = operations.filter(([, operation]) => operation.weight && !operation.fills_aux).map(([name]) => name);
  const contenders = profilesAtOneClock();
  if (!once.length || !each.length || contenders.length < 2) return null;
  const inMix = (names) => names.find((name) => name in data.mix) ?? names[0];
  const chosen = { once: inMix(once), each: inMix(each) };
  const body = h("div");
  const show = () => fill(body, usesGrid(contenders, (record, uses) =>
    record.metrics[chosen.once] / uses + record.metrics[chosen.each]));
  const choose = (key) => (name) => {
    chosen[key] = name;
    show();
  };
  show();
  const clock = data.hasClocks ? `, at ${contenders[0].records[0].clock} MHz` : "";
  const lead = "The winner's cycles per use, and how far the others are behind. " +
    `Each profile has the best overlay that was tried with it${clock}.`;
  const menus = [menu("Once per key", once, chosen.once, choose("once")), menu("Each use", each, chosen.each, choose("each"))];
  return view("uses", "Which profile wins as a key is reused", lead, [h("div", { class: "controls" }, menus), body], true);
}

function usesGrid(contenders, cost) {
  const entries = contenders.flatMap(({ name, records }) => records.map((record) => ({ name, record })));
  const winner = (uses) => least(entries, ({ record }) => cost(record, uses));
  const spans = [];
  for (let uses = 1; uses <= MAX_USES; uses++) {
    const { name } = winner(uses);
    if (spans.at(-1)?.name !== name) spans.push({ name, uses });
  }
  const cell = (records, uses) => {
    const [record, best] = [least(records, (each) => cost(each, uses)), cost(winner(uses).record, uses)];
    return gridCell(record, cost(record, uses) / best - 1, WHOLE.format(best));
  };
  const row = ({ name, records }) =>
    h("tr", {}, h("td", { class: "text" }, name), LISTED_USES.map((uses) => cell(records, uses)));
  return [
    h("p", { id: "winners" }, spans.map(({ name, uses }) => [`From ${counted(uses, "use")}: `, h("b", {}, name), ". "])),
    table([h("th", { class: "text" }, "profile"), LISTED_USES.map((uses) => h("th", {}, counted(uses, "use")))],
      contenders.map(row), { class: "grid" }),
  ];
}

/** Cycles compare only at one clock: the one at which most profiles ran, and of those the fastest. */
function profilesAtOneClock() {
  const at = (clock) => state.scenario.profiles
    .map(({ name, ids }) => ({ name, records: recordsOf(ids).filter((record) => record.clock === clock) }))
    .filter(({ records }) => records.length);
  const clocks = unique(goodRecords().map((record) => record.clock)).sort((a, b) => b - a);
  return least(clocks.map(at), (contenders) => -contenders.length) ?? [];
}
