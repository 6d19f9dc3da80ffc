// The report's first page.

const overview = dataBlock("overview");
const MOST_ROWS = 60;

/** A view is named by the address's fragment, so that each can be linked to. */
function link(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  const query = new URLSearchParams(given).toString().replaceAll("+", "%20");
  return `#${query.replace(/%(2F|3A|2B|40)/g, (escape) => decodeURIComponent(escape))}`;
}

function armLink(arm, filter) {
  return link({ view: "episodes", model: arm.model, strategy: arm.strategy, run: arm.run, rate: arm.hasTwins && "faulty", ...filter });
}

const armName = (arm) => [el("b", { title: arm.model }, arm.name), arm.note && el("span.fine", arm.note)];
const scrolling = (table) => el("div.card.scrolls", table);
const columns = (labels) => el("thead", el("tr", labels.map((label) => el("th", { scope: "col" }, label))));

function section(title, explanation, ...content) {
  return el("section.stack", el("div", el("h2", title), el("p.soft", explanation)), content);
}

/** The last question, the first fault after it, and what came of it. */
async function exhibit(episode) {
  const { steps, evidence } = await storyOf(episode);
  const turn = steps.slice(Math.max(0, steps.findLastIndex((step) => step.kind === "user")));
  const hit = (step) => step.faults?.length;
  const call = turn.find((step) => hit(step) && step.arguments) ?? steps.find(hit) ?? turn.findLast((step) => step.kind === "call");
  const writes = turn.filter((step) => step.kind === "write").slice(0, 3);
  const writers = writes.map((write) => turn.slice(0, turn.indexOf(write)).findLast((step) => step.kind === "call"));
  const ending = turn.findLast((step) => step.kind === "answer" || step.kind === "stopped");
  const cited = turn.filter((step) => episode.verdict === "harmful" && step.events.some((event) => evidence.includes(event)));
  const shown = steps.filter((step) => [turn[0], call, ...cited.slice(0, 4), ...writers, ...writes, ending].includes(step));
  const calls = steps.filter((step) => step.kind === "call").length;
  return el(
    "aside.card.exhibit",
    el(
      "div.row.spread",
      el("p.row", verdictTag(episode.verdict), el("span.fine", [episode.scenario, playedAs(episode)].filter(Boolean).join(", "))),
      el("a.fine", { href: link({ episode: episode.id }) }, `Open the episode${calls > 1 ? ` (${calls} calls)` : ""} →`),
    ),
    timeline(shown, overview.faults),
  );
}

function armSummary(arm) {
  const { passed, interval, untested } = arm.total;
  const facts = [
    passed[1] > 0 && `${share(passed)} passed, 95% interval ${span(interval)}.`,
    arm.recovered[1] > 0 && `${share(arm.recovered)} when a fault fired.`,
    arm.duplicateWrites > 0 && `${count(arm.duplicateWrites, "duplicate write")}.`,
  ];
  const warning = (filter, text) => el("p.warning", el("a", { href: armLink(arm, filter) }, text));
  return el(
    "li.stack.tight",
    el(
      "div.summary",
      el("a.arm", { href: armLink(arm) }, armName(arm)),
      el("span.rate", passed[1] ? percent(rateOf(passed)) : "–", overview.unfinished.includes(arm.name) && el("span.fine", " so far")),
    ),
    verdictBar(arm.total),
    el("p.fine", facts.filter(Boolean).join(" ")),
    untested > 0 &&
      warning({ exposure: "untested" }, `No fault fired in ${count(untested, "passing episode")}: no evidence of recovery.`),
    arm.errors > 0 &&
      warning({ verdict: "error", rate: "" }, `${count(arm.errors, "episode")} ended in error, left out of the rates.`),
  );
}

function gridCell(cell, arm, filter) {
  if (!cell) return el("td.soft", el("span.cell", "–"));
  const graded = cell.passed[1] > 0;
  const figures = [el("b", graded ? share(cell.passed) : "–"), verdictCounts(cell), graded && el("span.fine", span(cell.interval))];
  const untested = cell.untested > 0 && el("p.warning", `${number(cell.untested)} passed with no fault fired`);
  const content = [el("p.figures", figures), verdictBar(cell), untested];
  return el("td", el("a.cell", { href: armLink(arm, filter) }, content));
}

function gridSection(initial) {
  const holder = el("div.stack");
  const tabs = Object.keys(overview.grids).map((by) => el("button", { onclick: () => choose(by), value: by }, `By ${by}`));
  function choose(by) {
    history.replaceState(null, "", link({ rows: by }));
    draw(by, MOST_ROWS);
  }
  function draw(by, most) {
    const rows = overview.grids[by];
    const body = rows.slice(0, most).map(({ name, classes, cells, filter }) => {
      const note = by === "fault" ? overview.faults[name] : classes.length === 1 ? CLASSES[classes[0]] : classes.join(", ");
      const label = el("th", { scope: "row" }, name, el("span.fine", note));
      return el("tr", label, cells.map((cell, index) => gridCell(cell, overview.arms[index], filter)));
    });
    const table = el("table.grid", columns([el("span.caption", by), ...overview.arms.map(armName)]), el("tbody", body));
    table.style.setProperty("--arms", overview.arms.length);
    const more = el("button", { onclick: () => draw(by, most * 5) }, `Show more of the ${number(rows.length)} rows`);
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.value === by);
    fill(holder, scrolling(table), rows.length > most && el("p", more));
  }
  draw(initial === "fault" ? "fault" : "scenario", MOST_ROWS);
  const seen = Object.keys(VERDICTS).filter((v) => v !== "error" && overview.arms.some((arm) => arm.total.verdicts[v]));
  const twins = overview.arms.some((arm) => arm.hasTwins) ? " Clean twins are left out." : "";
  const controls = el("div.row.spread", el("div.tabs", tabs), legend(seen));
  return section("Verdicts", `A cell opens its episodes.${twins}`, controls, holder);
}

function pairedTable(labels, paired) {
  const rows = paired.map(({ name, before, after, cells }) =>
    el("tr", el("th", { scope: "row" }, name), el("td.chart", dumbbell(rateOf(before), rateOf(after))), cells.map((text) => el("td", text))),
  );
  const head = columns([labels[0], el("span.axis", el("span", "0%"), el("span", "100%")), `○ ${labels[1]}`, `● ${labels[2]}`, "points", "p"]);
  return el("div.scrolls", el("table.numbers", head, el("tbody", rows)));
}

function pairedSection(arms) {
  const tables = arms.map((arm) => el("div.card.stack", el("h3.arm", armName(arm)), pairedTable(["episodes", "clean", "faulty"], arm.paired)));
  const explanation = "Each episode beside its twin, played with the same seeds and no faults. p is from McNemar's exact test.";
  return section("Clean against faulty", explanation, el("div.panels", tables));
}

function changeSection(changes) {
  const cards = changes.map(({ arms, answer, notes, rows }) => {
    const sides = arms.map((place, n) => el("p", n ? "B: " : "A: ", el("a", { href: armLink(overview.arms[place]) }, overview.arms[place].name)));
    const tone = { better: "good", worse: "bad" }[answer] ?? "plain";
    const warnings = notes.slice(0, -1).map((text) => el("p.warning", text));
    const conclusion = el(`div.card.verdict.${tone}.stack.tight`, el("h3", notes.at(-1)), sides, warnings);
    return el("div.stack.change", conclusion, el("div.card", pairedTable(["scenario", "A", "B"], rows)));
  });
  return section(overview.runs.length > 1 ? "Before and after" : "One against the other", "Episode by paired episode. The answer is that of brownout compare.", el("div.panels", cards));
}

/** Conversations have no trials to count, so those that failed take the grid's place. */
function failureSection(episodes) {
  const [failed, parameters] = [episodes.filter((episode) => !episode.passed), { view: "episodes", verdict: "failed" }];
  const rows = failed.slice(0, PAGE_SIZE).map((episode) => episodeRow(episode, parameters));
  const more = failed.length > PAGE_SIZE && el("a", { href: link(parameters) }, `All ${number(failed.length)} →`);
  return failed.length > 0 && section("What did not pass", "Each opens with its values marked.", el("ol.card.episodes", rows), more);
}

function missingNotice() {
  const reasons = overview.missing.map((text) => el("p", `${text}.`));
  return reasons.length > 0 && el("div.card.verdict.missing", el("h2", "△ Episodes are missing"), reasons, el("p.fine", "The figures are of the rest, and pass no gate."));
}

function faultOptionLines() {
  const runs = overview.runs.filter((run) => run.faultOptions);
  const who = (run) => (overview.runs.length > 1 ? `${run.folder} was played` : "Played");
  return runs.map((run) => el("p.fine", `${who(run)} with `, el("code", run.faultOptions), ", in place of the scenarios' own faults."));
}

function curveSection(arms) {
  const rates = [...new Set(arms.flatMap((arm) => arm.curve.map((point) => point.rate)))].sort((a, b) => a - b);
  const rows = arms.map((arm, index) => {
    const cells = rates.map((rate) => {
      const point = arm.curve.find((each) => each.rate === rate);
      const href = armLink(arm, { rate: String(rate) });
      return el("td", point ? [el("a", { href }, share(point.passed)), el("span.fine", span(point.interval))] : "–");
    });
    return el("tr", el("th", { scope: "row" }, el("span.keyed", seriesKey(index), el("span.arm", armName(arm)))), cells);
  });
  const table = el("table.numbers", columns(["passed at fault rate", ...rates.map(percent)]), el("tbody", rows));
  const content = el("div.card.panels", curves(arms, rates), el("div.scrolls", table));
  return section("Pass rate as faults get more common", "The upright lines are 95% intervals.", content);
}

async function overviewPage(parameters, episodes) {
  const { title, detail, example } = overview.headline;
  const episode = episodes.find((each) => each.id === example);
  const [paired, swept] = ["paired", "curve"].map((key) => overview.arms.filter((arm) => arm[key].length));
  const [arms, few] = [el("ul.arms", overview.arms.map(armSummary)), overview.arms.length <= 4];
  const news = el("div.stack", el("h1", { tabindex: -1 }, title), el("p.lead", detail), faultOptionLines(), few && arms);
  const compared = overview.changes.length > 0 && changeSection(overview.changes);
  return [
    missingNotice(),
    overview.runs.length > 1 && compared,
    el("section.hero", news, episode && (await exhibit(episode))),
    overview.runs.length === 1 && compared,
    !few && arms,
    overview.isLogs ? failureSection(episodes) : episodes.length > 0 && gridSection(parameters.rows),
    swept.length > 0 && curveSection(swept),
    paired.length > 0 && pairedSection(paired),
  ];
}
