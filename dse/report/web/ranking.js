// The front for the plotted metrics, within the budgets. The rules are those of dse/study/front.py and choices.py.

const MAX_MISSES = 3;

/** The study's own, until the reader plots other metrics. */
const objectives = () => (String(state.axes) === String(FIELDS.axes.initial) ? data.objectives : unique(state.axes));
const leadingMetric = () => objectives().find(isTiming) ?? objectives()[0];
const isWithinBudgets = (record) => budgets().every(([metric, size]) => record.metrics[metric] <= size);
const goodRecords = (own = scenario()) => recordsOf(own.tried).filter(isGood);

/** Best in the first objective first. Of equal points the first stays, as `records` come in order of preference. */
function paretoFront(records, names) {
  const front = [];
  for (const record of records.filter((each) => hasMetrics(each, names)).sort(byMetrics(names))) {
    const covers = (other) => names.every((name) => other.metrics[name] <= record.metrics[name]);
    if (!front.some(covers)) front.push(record);
  }
  return front;
}

/** Without each point whose only merit over another is below the target's resolution. */
function worthChoosing(front, resolution) {
  const exactFirst = objectives().toSorted((a, b) => isTiming(a) - isTiming(b));
  const bound = (record, name) => record.metrics[name] * (isTiming(name) ? 1 + resolution : 1);
  const kept = [];
  for (const record of front.toSorted(byMetrics(exactFirst))) {
    const covers = (other) => objectives().every((name) => other.metrics[name] <= bound(record, name));
    if (!kept.some(covers)) kept.push(record);
  }
  return kept;
}

/** Whether the objectives count cycles and never time, and the clocks differ. */
function isBlindToClocks() {
  const timings = objectives().filter(isTiming);
  const countsCycles = timings.length > 0 && timings.every((name) => data.cycleCounts.includes(name));
  const clocks = unique(goodRecords().map((record) => record.clock));
  return data.hasClocks && countsCycles && !data.needsEnergy && clocks.length > 1;
}

function pickOf(allowed) {
  const safe = objectives().some(isTiming) ? allowed.filter((record) => !record.worsened) : [];
  const records = safe.length ? safe : allowed;
  const byTime = isBlindToClocks();
  const clock = (record) => (byTime && record.clock) || 1;
  const groups = unique(records.map(clock)).map((mhz) => records.filter((record) => clock(record) === mhz));
  const value = (record) => record.metrics[leadingMetric()];
  const resolution = Math.max(data.resolution, least(records, value)?.resolution ?? 0);
  const points = groups.flatMap((group) => worthChoosing(paretoFront(group, objectives()), resolution));
  const best = points.length && value(least(points, value));
  const near = points.filter((record) => value(record) <= best + data.pickWindow * Math.abs(best));
  const product = (record) =>
    objectives().reduce((total, name) => total * Math.max(record.metrics[name], 0), 1) / clock(record);
  return near.sort((a, b) => product(a) - product(b) || value(a) / clock(a) - value(b) / clock(b))[0];
}

function pickRule() {
  const product = `least ${objectives().join(" \u00d7 ")}${isBlindToClocks() ? " / clock" : ""}`;
  const isTraded = objectives().length > 1 || isBlindToClocks();
  const rule = isTraded ? `${product} within ${100 * data.pickWindow}% of the best ${leadingMetric()}` : product;
  const { front, pick } = ranking();
  const isBound = objectives().some(isTiming) && front.some((record) => record.worsened) && !pick?.worsened;
  return isBound ? `${rule}, of those with no worst case beyond the baseline's` : rule;
}

/** For an empty front: the records that come closest to the budgets, or else to the study's limits. */
function nearestMisses(eligible) {
  const excess = (record) => sum(budgets().map(([name, size]) => Math.max(record.metrics[name] / (size || 1) - 1, 0)));
  const order = byMetrics(objectives());
  const near = eligible.filter((record) => hasMetrics(record, [...objectives(), ...budgets().map(([name]) => name)]));
  near.sort((a, b) => excess(a) - excess(b) || order(a, b));
  return near.length ? near.slice(0, MAX_MISSES) : recordsOf(scenario().misses);
}

/** All that a ranking depends on. */
const rankingKey = () => JSON.stringify([state.scenario, objectives(), budgets()]);
let lastRanking = {};

function ranking() {
  if (lastRanking.key !== rankingKey()) {
    const eligible = recordsOf(scenario().eligible);
    const allowed = eligible.filter(isWithinBudgets);
    const front = paretoFront(allowed, objectives());
    lastRanking = {
      key: rankingKey(),
      allowed: new Set(allowed),
      front,
      pick: pickOf(allowed),
      misses: front.length ? [] : nearestMisses(eligible),
      unbudgeted: budgets().length ? paretoFront(eligible, objectives()) : front,
    };
  }
  return lastRanking;
}

const bestIn = (metric) => least(ranking().front, (record) => record.metrics[metric]);

/** Someone who sets a budget has settled the trade, and wants the best that it allows. */
function recommended() {
  if (budgets().length) return bestIn(leadingMetric());
  return ranking().pick ?? ranking().misses[0] ?? byId.get(scenario().tried[0]);
}

/** The options that make a command rank as the page does. */
function rankingOptions() {
  const limits = budgets().map(([metric, size]) => ` --limit "${metric}<=${size}"`);
  return ` --objective "${objectives().join()}"${limits.join("")}`;
}

function standing(record) {
  const { pick, front, allowed } = ranking();
  const tag = (text, kind = "") => h("span", { class: `tag ${kind}` }, text);
  if (!isGood(record)) return tag(record.status, "failed");
  const home = data.scenarios[record.scenario];
  if (home && home !== scenario()) return tag(home.title);
  if (record === pick) return tag(front.includes(pick) ? "the pick, on the front" : "the pick", "front");
  if (front.includes(record)) return tag("on the front", "front");
  if (allowed.has(record)) return tag("not on the front");
  if (scenario().eligible.includes(record.id)) return tag("over budget");
  return tag(scenario().tried.includes(record.id) ? "outside the limits" : "outside --set");
}
