// Which profile wins as a key is used more often, for spaces with an operation that fills the auxiliary state.

const MAX_USES = 10000;
const PLOTTED_USES = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, MAX_USES];

function usesView() {
  const operations = Object.entries(data.operations).filter(([name]) => name in data.units);
  const once = operations.filter(([, operation]) => operation.fills_aux).map(([name]) => name);
  const each = operations.filter(([, operation]) => operation.weight && !operation.fills_aux).map(([name]) => name);
  const contenders = profilesAtOneClock();
  if (!once.length || !each.length || contenders.length < 2) return null;
  const inMix = (names) => names.find((name) => name in data.mix) ?? names[0];
  const chosen = { once: inMix(once), each: inMix(each) };
  const winners = h("p", { id: "winners" });
  const cost = (record, uses) => record.metrics[chosen.once] / uses + record.metrics[chosen.each];
  const bestOf = ({ records }, uses) => least(records, (record) => cost(record, uses));

  const trace = (contender, index) => {
    const best = PLOTTED_USES.map((uses) => bestOf(contender, uses));
    const y = best.map((record, i) => cost(record, PLOTTED_USES[i]));
    return {
      name: plotText(contender.name), mode: "lines+markers", hoverinfo: "text", ...seriesStyle(index),
      x: PLOTTED_USES, y, customdata: best.map((record) => record.id),
      hovertext: best.map((record, i) => hoverText([`${contender.name}, id ${record.id}`, `${WHOLE.format(y[i])} cycles a use`])),
    };
  };
  const draw = (node) => {
    const layout = { xaxis: axis("uses per key", { type: "log", dtick: 1 }), yaxis: axis("cycles per use") };
    drawPlot(node, contenders.map(trace), layout);
  };
  const nameWinners = () => {
    const entries = contenders.flatMap(({ name, records }) => records.map((record) => ({ name, record })));
    const spans = [];
    for (let uses = 1; uses <= MAX_USES; uses++) {
      const { name, record } = least(entries, (entry) => cost(entry.record, uses));
      if (spans.at(-1)?.name !== name) spans.push({ name, id: record.id, uses });
    }
    fill(winners, spans.map(({ name, id, uses }) => [`From ${counted(uses, "use")}: `, h("b", {}, name), " (", idLink(id), "). "]));
  };
  const plot = lazyPlot(draw);
  const choose = (key) => (name) => {
    chosen[key] = name;
    nameWinners();
    draw(plot);
  };
  nameWinners();
  const clock = data.hasClocks ? `, at ${contenders[0].records[0].clock} MHz` : "";
  return view("uses", "Which profile wins as a key is reused", `Each profile with the best overlay that was tried${clock}.`, [
    h("div", { class: "controls" }, menu("Once per key", once, chosen.once, choose("once")),
      menu("Each use", each, chosen.each, choose("each"))),
    winners, plot]);
}

/** Cycles compare only at one clock: the one at which most profiles ran, and of those the fastest. */
function profilesAtOneClock() {
  const at = (clock) => state.scenario.profiles
    .map(({ name, ids }) => ({ name, records: recordsOf(ids).filter((record) => record.clock === clock) }))
    .filter(({ records }) => records.length);
  const clocks = unique(goodRecords().map((record) => record.clock)).sort((a, b) => b - a);
  return least(clocks.map(at), (contenders) => -contenders.length) ?? [];
}
