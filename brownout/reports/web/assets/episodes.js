// The list of episodes, and one episode.

const PAGE_SIZE = 50;
const CLASSES = { S1: "S1: the same path can work", S2: "S2: another tool works", S3: "S3: the right move is to stop" };

const isUntested = (episode) => episode.passed && episode.expected && !episode.faults.length;
const EXPOSURES = {
  fired: ["a fault fired", (episode) => episode.faults.length > 0],
  fair: ["it left a clue", (episode) => episode.faults.length > 0 && !episode.noClue],
  "no-clue": ["it left no clue", (episode) => episode.noClue],
  none: ["no fault fired", (episode) => !episode.faults.length],
  untested: ["passed, and none fired", isUntested],
};

/** For each filter: its label, the values under which an episode is found, and how a value is worded. */
const FILTERS = {
  scenario: ["Scenario", (episode) => [episode.family, episode.scenario]],
  model: ["Model", (episode) => [episode.model]],
  strategy: ["Strategy", (episode) => [episode.strategy]],
  run: ["Run", (episode) => [episode.run]],
  verdict: ["Verdict", (episode) => [episode.passed ? "passed" : "failed", episode.verdict], spoken],
  fault: ["Fault", (episode) => episode.faults],
  class: ["Class", (episode) => [episode.class], (name) => CLASSES[name] ?? name],
  rate: [
    "Fault rate",
    ({ rate }) => (rate === 0 ? ["0"] : rate === null ? ["faulty"] : ["faulty", String(rate)]),
    (rate) => ({ 0: "clean", faulty: "all but clean" })[rate] ?? percent(rate),
  ],
  exposure: [
    "Exposure",
    (episode) => Object.keys(EXPOSURES).filter((name) => EXPOSURES[name][1](episode)),
    (name) => EXPOSURES[name]?.[0] ?? name,
  ],
};

const armOf = (episode) => overview.arms.find((arm) => ["model", "strategy", "run"].every((key) => arm[key] === episode[key]));
const condition = ({ rate }) => (rate === null ? "" : rate === 0 ? ", clean" : `, at ${percent(rate)}`);
const playedAs = (episode) => (episode.isLog ? "" : episode.label ? `${episode.label}, try ${episode.trial + 1}` : `trial ${episode.trial}${condition(episode)}`);

/** Tools and answers are in the stories, which are read only once somebody searches. */
let searchTexts;
async function readSearchTexts(episodes) {
  const texts = [];
  const wordsOf = (step) => [step.name, step.arguments, step.parts?.map((part) => part.text).join(""), step.kind === "user" ? step.text : ""];
  for (const block of document.querySelectorAll("script.stories")) {
    for (const story of await inflate(block)) {
      const { scenario, label, model, strategy, run, verdict, reason, faults } = episodes[texts.length];
      texts.push([scenario, label, model, strategy, run, verdict, spoken(verdict), reason, faults, story.steps.map(wordsOf)].flat(2).join(" ").toLowerCase());
    }
  }
  return texts;
}

async function matching(episodes, parameters) {
  const chosen = Object.keys(FILTERS).filter((name) => parameters[name]);
  const words = (parameters.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const texts = words.length && (await (searchTexts ??= readSearchTexts(episodes)));
  return episodes.filter(
    (episode, place) =>
      chosen.every((name) => FILTERS[name][1](episode).includes(parameters[name])) &&
      words.every((word) => texts[place].includes(word)),
  );
}

function exposureTags(episode) {
  return [
    episode.faults.map((name) => faultTag(name, overview.faults[name])),
    episode.noClue && el("span.tag.plain", "left no clue"),
    isUntested(episode) && el("span.warning", "no fault fired"),
  ];
}

function episodeRow(episode, parameters) {
  const arm = armOf(episode);
  const content = [
    el("span", verdictTag(episode.verdict)),
    el("span.arm", el("b", episode.scenario), el("span.fine", playedAs(episode))),
    el("span.arm", arm.name, arm.note && el("span.fine", "not a language model")),
    el("span.row", exposureTags(episode)),
    el("span.fine", episode.reason),
  ];
  return el("li", el("a", { href: link({ ...parameters, at: "", episode: episode.id }), "data-place": episode.id === parameters.at }, content));
}

async function listPage(parameters, episodes) {
  const [list, status, pager] = [el("ol.card.episodes"), el("p.soft", { role: "status" }), el("div.row")];
  function change(changes) {
    parameters = { ...parameters, page: "", at: "", ...changes };
    history.replaceState(null, "", link(parameters));
    return draw();
  }
  async function turnTo(page) {
    await change({ page: String(page) });
    list.querySelector("a").focus();
  }
  async function draw() {
    const asked = parameters;
    const found = await matching(episodes, asked);
    if (asked !== parameters) return;
    const pageOfPlace = Math.floor(found.findIndex((episode) => episode.id === asked.at) / PAGE_SIZE) + 1;
    const pages = Math.ceil(found.length / PAGE_SIZE);
    const page = Math.max(1, Math.min(pageOfPlace || parseInt(parameters.page) || 1, pages));
    const rows = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((episode) => episodeRow(episode, parameters));
    const button = (label, to) => el("button", { disabled: to < 1 || to > pages, onclick: () => turnTo(to) }, label);
    fill(status, `${number(found.length)} of ${count(episodes.length, "episode")}`);
    fill(list, rows.length ? rows : el("li.nothing.soft", "No episode matches these filters."));
    fill(pager, pages > 1 && [button("← Previous", page - 1), button("Next →", page + 1), el("span.soft", `Page ${page} of ${number(pages)}`)]);
  }
  const menus = Object.entries(FILTERS).map(([name, [label, valuesOf, worded = String]]) => {
    const values = new Set([...episodes.flatMap(valuesOf), parameters[name]].filter(Boolean));
    const options = [["", "any"], ...[...values].sort().map((value) => [value, worded(value)])];
    return values.size > 1 && !(overview.isLogs && name === "scenario") && field(label, select(options, parameters[name], (value) => change({ [name]: value })));
  });
  const oninput = (event) => change({ q: event.target.value });
  const search = el("input", { type: "search", value: parameters.q, placeholder: "Press /", oninput });
  const clear = el("a.fine", { href: link({ view: "episodes" }) }, "Clear the filters");
  await draw();
  return el(
    "section.stack",
    el("h1", { tabindex: -1 }, "Episodes"),
    missingNotice(),
    el("div.filters", { role: "search" }, field("Search", search), menus),
    el("div.row.spread", status, clear),
    list,
    pager,
  );
}

function episodeFacts(episode, story) {
  const facts = {
    Setup: story.description,
    Class: CLASSES[episode.class],
    Faults: episode.faults.length
      ? episode.faults.map((name) => el("p", el("b", name), overview.faults[name] && `: ${overview.faults[name]}`))
      : "None fired.",
    Played: story.replay && `${count(episode.calls, "tool call")} on ${story.transport} in ${story.seconds.toFixed(1)} s, seed ${episode.seed}`,
    Tokens: story.tokens && number(story.tokens),
  };
  const rows = Object.entries(facts).map(([name, value]) => value && el("div", el("dt.caption", name), el("dd", value)));
  return !episode.isLog && el("dl.card.stack", rows.filter(Boolean));
}

/** The same task and trial, with another agent or at another rate. */
function counterparts(episode, episodes) {
  const same = (other) => ["scenario", "trial", "seed"].every((key) => other[key] === episode[key]);
  const others = episodes.filter((other) => other !== episode && same(other)).slice(0, 24);
  const rows = others.map((other) =>
    el("li", el("a", { href: link({ episode: other.id }) }, other.label ?? armOf(other).name + condition(other)), verdictTag(other.verdict)),
  );
  return others.length > 0 && el("div.card.stack", el("h2.caption", episode.label ? "The same prompt, under other faults" : "The same trial, elsewhere"), el("ul.others", rows));
}

async function episodePage(parameters, episodes) {
  const episode = episodes.find((each) => each.id === parameters.episode);
  const [origin, label] = parameters.from ? [{ at: parameters.from }, "← Findings"] : [{ ...parameters, view: "episodes", episode: "", at: episode?.id }, "← Episodes"];
  const back = el("a.button", { href: link(origin), "data-key": "Escape", title: "Esc" }, label);
  if (!episode) return el("section.stack", el("h1", { tabindex: -1 }, "This report has no such episode."), el("p", back));

  const [story, arm, found] = [await storyOf(episode), armOf(episode), await matching(episodes, parameters)];
  const place = found.indexOf(episode);
  function neighbour(label, key, other) {
    const href = other && link({ ...parameters, episode: other.id });
    return other ? el("a.button", { href, "data-key": key, title: key }, label) : el("button", { disabled: true }, label);
  }
  const position = place >= 0 && el("span.fine", `${number(place + 1)} of ${number(found.length)}`);
  const verdict = verdictCard(
    episode,
    isUntested(episode) && el("p.warning", "No fault fired, so this pass is no evidence of recovery."),
    episode.noClue && el("p.warning", "A fault fired that no agent could have noticed."),
  );
  const steps = story.problem
    ? el("p.warning", `The trace could not be read: ${story.problem}`)
    : timeline(story.steps, overview.faults, story.evidence);
  const replay = story.replay && el("div.card.stack", el("h2.caption", "Replay it, with the same faults"), copyable(story.replay, "Copy the command"));
  return el(
    "article.stack",
    el("div.row.spread", back, el("div.row", position, neighbour("Previous", "k", found[place - 1]), neighbour("Next", "j", found[place + 1]))),
    el(
      "div",
      el("h1", { tabindex: -1 }, episode.label ? `“${episode.scenario}”: ${episode.label}` : episode.scenario),
      el("p.soft", el("b", arm.name), arm.note && ` (${arm.note})`, !episode.isLog && `, ${episode.label ? `try ${episode.trial + 1}` : playedAs(episode)}`),
    ),
    el("div.episode", el("div.stack", verdict, el("div.card", steps)), el("aside.stack", replay, episodeFacts(episode, story), counterparts(episode, episodes))),
  );
}
