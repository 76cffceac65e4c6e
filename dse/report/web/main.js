// Puts the page together, and keeps it in step with the state.

const DARK = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (state.theme ? state.theme === "dark" : DARK.matches);

/** The cards under the table. Each is built again only when what it reads has changed. */
const VIEWS = [
  [accountView, () => [state.selected]],
  [overlaysView, () => [state.scenario, budgets()]],
  [knobsView, () => [state.scenario]],
  [clocksView, () => [state.scenario, isDark()]],
  [usesView, () => [state.scenario, budgets(), state.once, state.each]],
  [confirmedView, () => [state.scenario, isDark()]],
  [progressView, () => [state.scenario, isDark()]],
  [failuresView, () => []],
].map(([build, reads]) => ({ build, reads, holder: h("div"), key: null }));

function showViews() {
  for (const each of VIEWS) {
    const key = JSON.stringify(each.reads());
    if (key === each.key) continue;
    each.key = key;
    each.holder.querySelectorAll(".js-plotly-plot").forEach((node) => Plotly.purge(node));
    fill(each.holder, each.build());
  }
}

function showHeader() {
  document.documentElement.dataset.theme = state.theme;
  fill(element("theme"), isDark() ? "Light theme" : "Dark theme");
  fill(element("goal"), joined([`least ${LIST.format(objectives())}`, ...data.conditions]));
  const titles = data.scenarios.map(({ title }) => [title, title]);
  element("scenarios").hidden = titles.length < 2 && (state.scenario ?? data.name) === data.name;
  const change = (title) => rerank({ scenario: title, zoom: null, pinned: null });
  fill(element("scenarios"), switcher(titles, state.scenario, change));
}

function showChoices() {
  showAnswers();
  showFrontControls();
  showEvidence();
  showBudgets();
  showTable();
  showDetail();
  drawFront();
}

function render() {
  showHeader();
  if (!scenario()) return;
  showChoices();
  showViews();
}

function setUpFrame() {
  fill(element("name"), data.name);
  fill(element("source"), h("b", {}, "Source: "), data.label);
  element("source").className = data.source;
  fill(
    element("notes"),
    data.caveat && hint(data.caveat),
    data.notes.map((note) => warning(note)),
    failuresBanner(),
  );
  const entry = ([name, text]) => [h("dt", {}, name), h("dd", {}, name === "Command" ? h("code", {}, text) : text)];
  fill(element("about"), h("h2", {}, "How this study was made"), h("dl", {}, data.about.map(entry)));
  fill(
    element("views"),
    VIEWS.map(({ holder }) => holder),
  );
  element("theme").addEventListener("click", () => update({ theme: isDark() ? "light" : "dark" }));
  element("skip").addEventListener("click", () => {
    openDetail();
    element("detail").focus();
  });
  // The header's height changes as it wraps, and the details stick below it.
  new ResizeObserver(([{ target }]) => {
    document.documentElement.style.setProperty("--header", `${target.offsetHeight}px`);
  }).observe(document.querySelector("header"));
  DARK.addEventListener("change", render);
  addEventListener("keydown", ({ key }) => key === "Escape" && closeDetail());
  addEventListener("hashchange", () => {
    followAddress();
    render();
  });
}

function followAddress() {
  readAddress();
  if (!scenario()) return;
  if (state.selected === null) state.selected = recommended()?.id ?? null;
  else if (state.selected !== recommended()?.id) openDetail();
}

async function start() {
  followAddress();
  setUpFrame();
  showHeader();
  if (scenario()) {
    setUpFront();
    setUpBudgets();
    setUpTable();
    showChoices();
    // The answer is painted before the views below it are worked out.
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    performance.mark("front painted");
    showViews();
  } else {
    fill(element("explorer"), h("section", {}, "This study has no candidate with these settings."));
  }
  document.body.dataset.ready = "true";
}

start();
