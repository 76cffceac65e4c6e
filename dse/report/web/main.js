// Puts the page together.

function select(id) {
  state.selected = id;
  showAnswers();
  showDetail();
  markSelectedRow();
  return drawFront();
}

/** Select from further down the page, where the selection may be out of sight. */
function reveal(id) {
  select(id);
  const { top, bottom } = element("detail").getBoundingClientRect();
  if (bottom < innerHeight / 2 || top > innerHeight) element("detail").scrollIntoView({ block: "center" });
}

function showViews() {
  element("views")
    .querySelectorAll(".js-plotly-plot")
    .forEach((node) => Plotly.purge(node));
  const views = [
    knobsView(),
    clocksView(),
    overlaysView(),
    usesView(),
    confirmedView(),
    progressView(),
    failuresView(),
  ].filter(Boolean);
  // A half-width card with no neighbour takes the whole row.
  let waiting = null;
  for (const card of [...views, null]) {
    const isHalf = card && !card.classList.contains("wide");
    if (!isHalf) waiting?.classList.add("wide");
    waiting = isHalf && !waiting ? card : null;
  }
  fill(element("views"), views);
}

async function showScenario(index) {
  state.scenario = data.scenarios[index];
  const { front, misses, tried } = state.scenario;
  showFrontControls();
  showBudgets();
  showTable();
  const best = least(recordsOf(front), (record) => record.metrics[data.leading]);
  await select(best?.id ?? misses[0] ?? tried[0]);
  // The answer is painted before the views below it are worked out.
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  performance.mark("front painted");
  showViews();
}

function showFrame() {
  fill(element("name"), data.name);
  fill(element("goal"), data.goal);
  fill(element("source"), h("b", {}, "Source: "), data.label);
  element("source").className = data.source;
  fill(
    element("notes"),
    data.caveat && h("p", {}, data.caveat),
    data.notes.map((note) => h("p", { class: "warning" }, `${note[0].toUpperCase()}${note.slice(1)}.`)),
  );
  const titles = data.scenarios.map((scenario) => scenario.title);
  element("scenarios").hidden = titles.length < 2 && (titles[0] ?? data.name) === data.name;
  fill(element("scenarios"), switcher(titles, data.opening, showScenario));
  const entry = ([name, text]) => [h("dt", {}, name), h("dd", {}, name === "Command" ? h("code", {}, text) : text)];
  fill(
    element("about"),
    h("h2", {}, "How this study was made"),
    h("dl", {}, data.about.map(entry), data.credit && entry(["The paper's points", data.credit])),
  );
}

async function start() {
  showFrame();
  if (data.scenarios.length) await showScenario(data.opening);
  else fill(element("explorer"), h("section", {}, "This study has no candidate with these settings."));
  document.body.dataset.ready = "true";
}

start();
