// Why the selected candidate differs from the baseline.

const MAX_FUNCTIONS = 10;
const KINDS_OF_TIME = [
  ["work", "var(--faint)"],
  ["waiting for code", "var(--cost)"],
  ["waiting for data", "var(--gain)"],
];

function accountView() {
  const record = byId.get(state.selected);
  const account = record?.account;
  if (!account) return null;
  const parts = [stepsChart(account), timeChart(account), spreadsChart(account, record), memoryMaps(account)];
  const held = account.held_back.map((text) => h("li", {}, text));
  const title = account.steps.length ? `Why id ${record.id} differs from the baseline` : "Where the baseline stands";
  return view(
    "account",
    title,
    null,
    parts,
    held.length > 0 && [h("h3", {}, "Held back, since dse cannot show it to be safe"), h("ul", { class: "held" }, held)],
  );
}

const span = (from, to, look = "") =>
  h("span", { style: `left: ${100 * Math.min(from, to)}%; width: ${100 * Math.abs(to - from)}%; ${look}` });
const legend = (entries) =>
  h(
    "div",
    { class: "parts" },
    entries.map(([name, shade]) => h("span", {}, swatch(shade), name)),
  );
const chartRow = (label, bar, figures, kind = "") =>
  h(
    "tr",
    { class: kind },
    h("td", { class: "text" }, label),
    h("td", { class: "bar" }, bar),
    figures.map((text) => h("td", {}, text)),
  );

/** A waterfall: each bar starts where the one before it ended. */
function stepsChart({ metric, steps }) {
  if (!steps.length) return null;
  const levels = steps.reduce((all, step) => [...all, all.at(-1) + step.change], [1]);
  const top = Math.max(...levels);
  const within = (level) => Math.min(Math.max(level / top, 0), 1);
  const bar = (from, change) => h("div", { class: tone(change) }, span(within(from), within(from + change)));
  const change = (value) => changeSpan({ value, text: percent(value) });
  const whole = (label, level) =>
    chartRow(h("b", {}, label), h("div", { class: "soft" }, span(0, level / top)), [`${(100 * level).toFixed(1)}%`, ""]);
  const rowsOf = (step, index) => {
    let level = levels[index];
    const part = (each) => {
      const from = each.how === "alone" ? levels[index] : (level += each.change) - each.change;
      return chartRow(each.label, bar(from, each.change), [change(each.change), each.how], "part");
    };
    const row = chartRow(step.settings.map(chip), bar(level, step.change), [change(step.change), idLink(step.id)]);
    return [row, step.parts.map(part)];
  };
  return [
    h("h3", {}, `What each change bought, in per cent of the baseline's ${metric}`),
    table([], [whole("baseline", 1), steps.map(rowsOf), whole("this build", levels.at(-1))], { id: "steps" }),
    hint("Each step is from one build of the study to the next. Its parts need not add up to it."),
  ];
}

function timeChart({ time, steps }) {
  const entries = Object.entries(time);
  if (!entries.length) return null;
  const named = entries.filter(([name]) => name !== "(others)").slice(0, MAX_FUNCTIONS);
  const rest = entries.filter((entry) => !named.includes(entry));
  const total = (some) => [0, 1].map((side) => KINDS_OF_TIME.map((_, k) => sum(some.map(([, own]) => own[side][k]))));
  const shown = [...named, ...(rest.length ? [["the rest", total(rest)]] : [])];
  const longest = Math.max(...shown.flatMap(([, sides]) => sides.map(sum)));
  const sidesOf = (sides) => (steps.length ? sides : sides.slice(1));
  const bar = (cycles) => {
    const stretch = ([name, shade], k) => {
      const node = span(sum(cycles.slice(0, k)) / longest, sum(cycles.slice(0, k + 1)) / longest, `color: ${shade}`);
      node.title = `${name}: ${WHOLE.format(cycles[k])} cycles`;
      return node;
    };
    return h("div", {}, KINDS_OF_TIME.map(stretch));
  };
  const figures = (sides) => sidesOf(sides).map((cycles) => (sum(cycles) ? WHOLE.format(sum(cycles)) : "\u2013"));
  const row = ([name, sides]) => chartRow(name, sidesOf(sides).map(bar), figures(sides));
  const headings = ["", "", ...sidesOf(["baseline", "this build"])].map((text) => h("th", {}, text));
  return [
    h("h3", {}, "Where the simulated cycles go"),
    legend(KINDS_OF_TIME),
    table(headings, [shown.map(row), chartRow(h("b", {}, "all"), null, figures(total(entries)))], { id: "time" }),
    steps.length > 0 && hint("The upper bar is the baseline's. A dash is a function that was inlined, or is minor."),
  ];
}

function spreadsChart({ spreads }, record) {
  const row = ([name, { figures, calls, deadline, is_period }]) => {
    const worst = figures.response ?? figures.max;
    // A deadline that is far off would leave no room for the calls.
    const top = 1.05 * (deadline < 4 * worst ? Math.max(worst, deadline) : worst);
    const reach = (from, to, opacity) => span(from / top, to / top, `opacity: ${opacity}; min-width: 2px`);
    const bars = [reach(figures.min, worst, 0.2), reach(figures.min, figures.max, 0.3), reach(figures.min, figures.p99, 1)];
    const line = deadline && deadline < top && h("span", { class: "zero cost", style: `left: ${(100 * deadline) / top}%` });
    const used = deadline ? `${((100 * worst) / deadline).toFixed(0)}% of its ${is_period ? "period" : "limit"}` : "";
    const cells = ["median", "p99", "max", "response"].map((key) => (figures[key] ? WHOLE.format(figures[key]) : ""));
    return chartRow(name, h("div", { class: "gain" }, bars, line), [...cells, WHOLE.format(calls), used]);
  };
  const headings = ["", "", "median", "p99", "max", "response", "calls", "worst"].map((text) => h("th", {}, text));
  const rows = Object.entries(spreads).map(row);
  return (
    rows.length > 0 && [
      h("h3", {}, `The cycles of single calls ${clockText(record)}`),
      scrolling(table(headings, rows, { id: "spreads" })),
      hint("The solid bar holds 99% of the calls, and a line marks the deadline. The worst seen is no bound."),
    ]
  );
}

function memoryMaps({ memories, steps }) {
  const map = ([memory, [capacity, things]]) => {
    const used = sum(things.map(([, size]) => size));
    const shadeOf = ([name, , wasThere]) =>
      name === "(stack)" || name === "(heap)" ? "var(--caution)" : wasThere ? "var(--faint)" : "var(--gain)";
    const stretch = (thing) =>
      h("span", { title: thing[0], style: `width: ${(100 * thing[1]) / capacity}%; background: ${shadeOf(thing)}` });
    const key = (thing) => h("span", {}, swatch(shadeOf(thing)), `${thing[0]} ${WHOLE.format(thing[1])}`);
    return [
      h("h3", {}, `${memory.toUpperCase()} holds ${WHOLE.format(used)} of ${bytes(capacity)}`),
      used > 0 && [h("div", { class: "window" }, things.map(stretch)), h("div", { class: "parts" }, things.map(key))],
    ];
  };
  const note = `${steps.length ? "Blue is new, and grey is there in the baseline too. " : ""}A stack counts as far as the run used it.`;
  return Object.keys(memories).length > 0 && h("div", { id: "maps" }, Object.entries(memories).map(map), hint(note));
}
