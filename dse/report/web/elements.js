// Building the page's elements. Text reaches them only as text nodes.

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

/** Replaces a node's content. The focus passes to the new element of the same `data-key`, or else stays near. */
function fill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement !== node && document.activeElement;
  node.replaceChildren(...present(children));
  if (!focused) return;
  const keyed = [...node.querySelectorAll("[data-key]")];
  const heir = keyed.find((each) => each.dataset.key === focused.dataset.key) ?? keyed[0];
  heir?.focus({ preventScroll: true });
}

const hint = (...children) => h("p", { class: "hint" }, children);
const warning = (...children) => h("p", { class: "warning" }, children);
const meaning = (text) => text && h("span", { class: "meaning" }, text);
const link = (label, onclick, more = {}) => h("button", { class: "link", "data-key": label, onclick, ...more }, label);
const idLink = (id) => link(`id ${id}`, (event) => choose(id, event));
const separated = (nodes) => nodes.map((node, index) => [index > 0 && ", ", node]);
const changeSpan = (change) => change && h("span", { class: tone(change.value) }, change.text);
const swatch = (shade) => h("span", { class: "swatch", style: `background: ${shade}` });
const heading = (name, unit) => h("th", { title: data.metrics[name]?.meaning }, name, unit && h("small", {}, unit));

function chip(text) {
  // An overlay's line may break after each +.
  const parts = text.split(/(?<=[+=])/).map((part) => [part.replace(/[^+=]+/, readable), h("wbr")]);
  return h("code", { class: "chip", title: data.knobs[text.split("=")[0]]?.help || text }, parts);
}

const chips = (settings) => (settings.length ? settings.map(chip) : h("span", { class: "hint" }, "baseline"));

function table(headings, rows, attributes = {}) {
  return h("table", attributes, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}

const scrolling = (content) => h("div", { class: "scroll" }, content);

/** The attributes of a row or cell that stands for a candidate. */
const choosing = (record, key) => ({
  "data-id": record.id,
  "data-key": key,
  onclick: (event) => choose(record.id, event),
});

/** A grid's cell. `behind` is its share behind the best of its column: the nearer, the stronger its colour. */
function gridCell(record, text, behind, isWinner) {
  const shade = `--shade: ${Math.round(6 + 34 * Math.exp(-behind / 0.005))}%`;
  const look = isWinner ? { class: "best" } : { style: shade };
  return h("td", { ...choosing(record), ...look, title: `id ${record.id}` }, text);
}

/** Makes a table's candidates one stop for Tab: the arrow keys move among them, and Enter chooses. */
function withArrowKeys(content) {
  const stops = [...content.querySelectorAll("[data-id]")];
  const rove = (to) => stops.forEach((stop) => (stop.tabIndex = stop === to ? 0 : -1));
  rove(stops.find((stop) => Number(stop.dataset.id) === state.selected) ?? stops[0]);
  content.addEventListener("focusin", ({ target }) => stops.includes(target) && rove(target));
  content.addEventListener("keydown", (event) => {
    const from = event.target;
    if (!stops.includes(from)) return;
    const column = stops.filter((stop) => stop.cellIndex === from.cellIndex);
    const step = (among, by) => () => among[among.indexOf(from) + by]?.focus();
    const enter = () => choose(Number(from.dataset.id), event);
    const actions = {
      ArrowUp: step(column, -1),
      ArrowDown: step(column, 1),
      ArrowLeft: step(stops, -1),
      ArrowRight: step(stops, 1),
      Home: () => stops[0].focus(),
      End: () => stops.at(-1).focus(),
      Enter: enter,
      " ": enter,
    };
    if (!(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  });
  return content;
}

/** Buttons of which one is pressed. `options` are pairs of a value and its label. */
function switcher(options, chosen, change) {
  const button = ([value, label]) =>
    h(
      "button",
      { "data-key": `switch ${value}`, "aria-pressed": value === chosen, onclick: () => change(value) },
      label,
    );
  return h("span", { class: "switch" }, options.map(button));
}

function menu(label, options, chosen, change, key = label) {
  const select = h(
    "select",
    { "aria-label": label, "data-key": key, onchange: () => change(select.value) },
    options.map((option) => h("option", {}, option)),
  );
  select.value = chosen;
  return h("label", {}, `${label} `, select);
}

function checkbox(checked, change, attributes) {
  const box = h("input", { type: "checkbox", onchange: () => change(box.checked), ...attributes });
  box.checked = checked;
  return box;
}

function command(text) {
  // Lines break between words, not at the dashes of an option.
  const words = text.split(" ").map((word, index) => [index > 0 && " ", h("span", {}, word)]);
  const code = h("code", {}, words);
  // Where the browser withholds the clipboard, the text stays selected.
  const copy = ({ target }) => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(text).then(
      () => (target.textContent = "copied"),
      () => {},
    );
  };
  return h("div", { class: "command" }, code, link("copy", copy));
}

/** One of the study's commands, for these candidates. */
const commandFor = (name, ...ids) =>
  command(ids.reduce((text, id, index) => text.replaceAll(data.idMarks[index], id), data.commands[name]));

/** One of the cards under the front. */
const view = (id, title, lead, ...children) => h("section", { id }, h("h2", {}, title), lead && hint(lead), children);
