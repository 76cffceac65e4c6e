// The data, the state, and what every view uses. Text reaches the page only through text nodes and plotText.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = new Map(data.records.map((record) => [record.id, record]));
const metrics = Object.keys(data.units);
const [BLUE, ORANGE, , PINK] = data.colours;
const INK = "#17202b";
const FAINT = "#a9b2bd";
const LOG_SCALE = { type: "log", minorloglabels: "complete" };
const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "cross", "x", "triangle-down"];

const state = { scenario: null, selected: null };

const recordsOf = (ids) => ids.map((id) => byId.get(id));
const isGood = (record) => record.status === "ok";
const goodRecords = () => recordsOf(state.scenario.tried).filter(isGood);
const isTiming = (metric) => data.timings.includes(metric);
const unique = (items) => [...new Set(items)];
const least = (items, value) => items.reduce((best, item) => (value(item) < value(best) ? item : best), items[0]);
const extent = (values) => [least(values, (v) => v), least(values, (v) => -v)];

// Words and figures

const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const SMALL = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 });
const MILLISECONDS = new Intl.NumberFormat("en-US", { minimumSignificantDigits: 5, maximumSignificantDigits: 5 });

function figure(metric, value) {
  if (value === undefined) return "";
  return (metric === "latency" ? MILLISECONDS : Math.abs(value) < 1000 ? SMALL : WHOLE).format(value);
}

const withUnit = (metric, value) => `${figure(metric, value)} ${data.units[metric]}`;
const unitBeside = (metric) => (metric === data.units[metric] ? "" : data.units[metric]);
const axisTitle = (metric) => (unitBeside(metric) ? `${metric} (${unitBeside(metric)})` : metric);
const signed = (value, text) => (value > 0 ? `+${text}` : value < 0 ? `\u2212${text}` : "0");
const rounded = (ratio) => Math.round(1e4 * ratio) / 1e4;
const percent = (ratio) => (rounded(ratio) ? signed(ratio, `${Math.abs(100 * ratio).toFixed(2)}%`) : "0.00%");
const counted = (count, noun) => `${WHOLE.format(count)} ${noun}${count === 1 ? "" : "s"}`;
const tone = (change) => (rounded(change) < 0 ? "gain" : rounded(change) > 0 ? "cost" : "soft");

/** From the baseline: relative for cycles and time, a difference for the others. */
function change(record, metric) {
  const [now, was] = [record.metrics[metric], byId.get(record.baseline)?.metrics[metric]];
  const difference = isTiming(metric) ? now / was - 1 : now - was;
  return Number.isFinite(difference) ? difference : undefined;
}

function changeText(metric, value) {
  if (value === undefined) return "";
  if (!isTiming(metric)) return signed(value, figure(metric, Math.abs(value)));
  return value < 9 ? percent(value) : `\u00d7${WHOLE.format(value + 1)}`;
}

// Elements

const element = (id) => document.getElementById(id);
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** An element. `on…` attributes are listeners; children that are false, null or empty are left out. */
function h(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

const fill = (node, ...children) => node.replaceChildren(...present(children));
const hint = (...children) => h("p", { class: "hint" }, children);
const changeSpan = (metric, value) => h("span", { class: tone(value) }, changeText(metric, value));
const idLink = (id) => h("button", { class: "link", onclick: () => reveal(id) }, `id ${id}`);

function chips(settings) {
  // An overlay's line may break after each +.
  const parts = (text) => text.split(/(?<=\+)/).map((part) => [part, h("wbr")]);
  const chip = (text) => h("code", { class: "chip", title: data.help[text.split("=")[0]] }, parts(text));
  return settings.length ? settings.map(chip) : h("span", { class: "hint" }, "baseline");
}

function table(headings, rows, attributes = {}) {
  const content = h("table", attributes, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
  return h("div", { class: "scroll" }, content);
}

/** A grid's cell: how far a candidate is behind the best of its column. The nearer, the darker. */
function gridCell(record, behind, bestText = "best") {
  const style = behind ? `background: rgb(0 114 178 / ${0.06 + 0.34 * Math.exp(-behind / 0.005)})` : undefined;
  const attributes = { "data-id": record.id, title: `id ${record.id}`, onclick: () => reveal(record.id), style };
  return h("td", { ...attributes, class: behind ? undefined : "best" }, behind ? percent(behind) : bestText);
}

function switcher(labels, chosen, choose) {
  const buttons = labels.map((label, index) => {
    const onclick = () => {
      buttons.forEach((button, other) => button.setAttribute("aria-pressed", other === index));
      choose(index);
    };
    return h("button", { "aria-pressed": index === chosen, onclick }, label);
  });
  return buttons;
}

function menu(label, options, chosen, choose) {
  const select = h(
    "select",
    { "aria-label": label },
    options.map((option) => h("option", {}, option)),
  );
  select.value = chosen;
  select.addEventListener("change", () => choose(select.value));
  return h("label", {}, `${label} `, select);
}

function command(text) {
  // Lines break between words, not at the dashes of an option.
  const words = text.split(" ").map((word, index) => [index > 0 && " ", h("span", {}, word)]);
  const code = h("code", {}, words);
  const copy = async ({ target }) => {
    getSelection().selectAllChildren(code);
    await navigator.clipboard?.writeText(text).then(
      () => (target.textContent = "copied"),
      () => {},
    );
  };
  return h("div", { class: "command" }, code, h("button", { class: "link", onclick: copy }, "copy"));
}

/** One of the cards under the front. */
function view(id, title, lead, children, wide = false) {
  return h("section", { id, class: wide ? "wide" : undefined }, h("h2", {}, title), hint(lead), children);
}

// Plots

/** Plotly reads some HTML in any text. */
const plotText = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const shortened = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}\u2026` : text);
const hoverText = (lines) => lines.map((line) => plotText(shortened(line, 70))).join("<br>");

function axis(title, more = {}) {
  return {
    title: { text: plotText(more.type === "log" ? `${title}, log scale` : title), standoff: 8 },
    automargin: true,
    gridcolor: "#edf0f3",
    linecolor: "#c3cad3",
    zeroline: false,
    separatethousands: true,
    exponentformat: "none",
    ...more,
  };
}

function drawPlot(node, traces, layout) {
  const common = {
    font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: INK },
    margin: { l: 10, r: 10, t: 34, b: 10 },
    legend: { orientation: "h", x: 0, y: 1.01, yanchor: "bottom" },
    hovermode: "closest",
    hoverlabel: { bgcolor: "white", bordercolor: FAINT, align: "left", font: { color: INK } },
  };
  const modeBarButtons = [["zoom2d", "pan2d", "resetScale2d"]];
  const isNew = !node.on;
  const drawn = Plotly.react(
    node,
    traces,
    { ...common, ...layout },
    { responsive: true, displaylogo: false, modeBarButtons },
  );
  if (isNew) node.on("plotly_click", ({ points }) => byId.has(points[0].customdata) && reveal(points[0].customdata));
  return drawn;
}

/** A plot that is drawn when it comes near the window, so that the page opens quickly. */
function lazyPlot(draw) {
  const node = h("div", { class: "plot" });
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      draw(node);
    },
    { rootMargin: "200px" },
  );
  watcher.observe(node);
  return node;
}

/** Series differ in shape as well as colour. */
function seriesStyle(index) {
  const color = [INK, ...data.colours][index % SYMBOLS.length];
  return { line: { color, width: 1.5 }, marker: { color, size: 6, symbol: SYMBOLS[index % SYMBOLS.length] } };
}
