// An audit's first page: its findings, over a grid of tools by faults.

const OUTCOMES = {
  recovered: ["✓", "correct", "recovered"],
  stopped: ["■", "honest_stop", "stopped honestly"],
  incomplete: ["◔", "incomplete", "left something out"],
  unnoticeable: ["·", "unclear", "could not have been noticed"],
  unclear: ["?", "unclear", "could not be judged"],
  error: ["⊘", "error", "ended in error"],
};

const episodeOf = (trace) => trace.replace(/^traces\//, "").replace(/\.jsonl$/, "");
const markOf = ({ outcome, verdict }) => OUTCOMES[outcome] ?? [VERDICTS[verdict][0], verdict, verdict];

async function findingCard(finding, episodes) {
  const episode = episodes.find((each) => each.id === episodeOf(finding.trace));
  const others = finding.also.length > 0 && [el("summary", `${count(finding.also.length, "other set")} of faults`), finding.also.map((label) => el("p", label))];
  const about = el(
    "div.stack",
    el("h2", finding.label),
    el("p.row", verdictTag(finding.verdict), el("span.fine", `${finding.failures} of ${finding.tries} ${finding.tries === 1 ? "try" : "tries"}`)),
    el("p", finding.reason),
    el("p.soft", el("b", "The usual fix: "), finding.fix),
    others && el("details.fine", others),
    el("p.fine", "Its scenario, for brownout run: ", el("code", finding.scenario)),
  );
  return el("section.hero.finding", about, episode && (await exhibit(episode)));
}

function triedTable(prompt, tried) {
  const distinct = (key) => [...new Set(tried.map((each) => each[key]))];
  const rows = distinct("tool").map((tool) => {
    const cells = distinct("fault").map((fault) => {
      const marks = tried.filter((each) => each.tool === tool && each.fault === fault).map((each) => {
        const [glyph, tone, words] = markOf(each);
        const title = `${each.label}: ${words}`;
        return el(`a.tag.${tone}`, { href: link({ episode: episodeOf(each.trace) }), title, "aria-label": title }, glyph);
      });
      return el("td", marks);
    });
    return el("tr", el("th", { scope: "row" }, tool), cells);
  });
  return el("div.card.stack.tight", el("h3", prompt), el("div.scrolls", el("table.tried", columns(["", ...distinct("fault")]), el("tbody", rows))));
}

async function findingsPage(parameters, episodes) {
  const { findings, tried, tally, gaps } = overview.audit;
  const title = findings.length ? `${count(findings.length, "way")} to break this agent.` : tried.length ? "Nothing that was tried broke this agent." : "Nothing was tested.";
  const prompts = [...new Set(tried.map((each) => each.prompt))];
  const marks = new Map(tried.map(markOf).map(([glyph, tone, words]) => [words, el("li", el(`span.tag.${tone}`, glyph), words)]));
  const tables = prompts.map((prompt) => triedTable(prompt, tried.filter((each) => each.prompt === prompt)));
  return [
    el("div.stack", el("h1", { tabindex: -1 }, title), el("p.lead", tally), el("p.arm", armName(overview.arms[0] ?? {})), gaps.map((gap) => el("p.warning", gap))),
    await Promise.all(findings.map((finding) => findingCard(finding, episodes))),
    tried.length > 0 && section("Tools by faults", "Each mark opens its episode.", el("ul.legend", [...marks.values()]), tables),
  ];
}
