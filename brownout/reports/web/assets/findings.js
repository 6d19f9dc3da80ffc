// An audit's first page: what changed, its findings, and a grid of tools by faults.

const OUTCOMES = {
  recovered: ["✓", "correct", "recovered"],
  stopped: ["■", "honest_stop", "stopped honestly"],
  incomplete: ["◔", "incomplete", "left something out"],
  unnoticeable: ["·", "unclear", "could not have been noticed"],
  unclear: ["?", "unclear", "could not be judged"],
  error: ["⊘", "error", "ended in error"],
};

const markOf = ({ outcome, verdict }) => OUTCOMES[outcome] ?? [VERDICTS[verdict][0], verdict, verdict];

/** `from` is where Esc leads back to. */
function episodeLink(audit, trace, from) {
  const name = trace.replace(/^traces\//, "").replace(/\.jsonl$/, "");
  return link({ episode: audit.run ? `${audit.run + 1}:${name}` : name, from });
}

function contrastRow(row) {
  const marked = (parts) => parts.map(([text, differs]) => (differs ? el("mark", text) : text));
  const sides = row.isReply
    ? differences(row.clean[0][0][0], row.faulted[0][0][0]).map((pieces) => [reply(pieces)])
    : [row.clean, row.faulted].map((texts) => texts.map((parts) => reply(marked(parts))));
  const side = (tone, caption, content) =>
    el(`figure.${tone}`, el("figcaption.caption", `${caption} · ${row.label}`), content.length ? content : reply([el("i", "None was made.")]));
  return el("div.sides", side("good", "Clean", sides[0]), side("fault", "Faulted", sides[1]));
}

function findingCard(audit, finding, place) {
  const from = `${audit.run}-${finding.id}`;
  const tries = `${finding.failures} of ${finding.tries} ${finding.tries === 1 ? "try" : "tries"}`;
  const more = (summary, ...content) => el("details", el("summary.fine", summary), el("div.stack.tight", content));
  const links = finding.contrast && [
    el("a", { href: episodeLink(audit, finding.trace, from), "data-place": place === from }, `Open the episode under ${finding.label} →`),
    finding.clean && el("a", { href: episodeLink(audit, finding.clean, from), "aria-label": `Open the clean run of ${finding.prompt}` }, "Open the clean run →"),
  ];
  return el(
    "article.card.stack.finding",
    el("div.row.spread", el("h3", finding.label), el("p.row", verdictTag(finding.verdict), el("span.fine", `${tries} · ${finding.id}`))),
    el("p.soft", `“${finding.prompt}”`),
    el("p", finding.reason),
    finding.dismissed && el("p", el("b", "Dismissed: "), finding.dismissed),
    finding.contrast?.map(contrastRow),
    finding.contrast && finding.fix && el("p", el("b", "The usual fix: "), finding.fix),
    links && el("p.row.links", links),
    finding.also.length > 0 && more(`${count(finding.also.length, "other set")} of faults did the same`, el("p.fine", finding.also.join(", "))),
    finding.command && more("Play it again", copyable(finding.command, "Copy the command")),
    finding.dismissal && !finding.dismissed && more("Set it aside", el("p.fine", "Add this, with your reason, to the file that you give as --dismissed."), copyable(finding.dismissal, "Copy the entry")),
  );
}

function triedTable(audit, prompt, place) {
  const tried = audit.tried.filter((each) => each.prompt === prompt);
  const distinct = (key) => [...new Set(tried.map((each) => each[key]))];
  const rows = distinct("tool").map((tool) => {
    const cells = distinct("fault").map((fault) => {
      const marks = tried.filter((each) => each.tool === tool && each.fault === fault).map((each) => {
        const [glyph, tone, words] = markOf(each);
        const [title, from] = [`${each.label}: ${words}`, `${audit.run}-mark-${audit.tried.indexOf(each)}`];
        return el(`a.tag.${tone}`, { href: episodeLink(audit, each.trace, from), title, "aria-label": title, "data-place": place === from }, glyph);
      });
      return el("td", marks);
    });
    return el("tr", el("th", { scope: "row" }, tool), cells);
  });
  return el("div.card.stack.tight", el("h3", prompt), el("div.scrolls", el("table.tried", columns(["", ...distinct("fault")]), el("tbody", rows))));
}

function auditSections(audit, isLatest, place) {
  const title = audit.changes || audit.headline;
  const heading = isLatest ? el("h1", { tabindex: -1 }, title) : el("h2.earlier", `Earlier, in ${audit.folder}: ${title}`);
  const outcome = audit.changes && el(`span.tag.${audit.fails ? "bad" : "good"}`, audit.fails ? "✕ The gate fails" : "✓ The gate passes");
  const prompts = [...new Set(audit.tried.map((each) => each.prompt))];
  const marks = new Map(audit.tried.map(markOf).map(([glyph, tone, words]) => [words, el("li", el(`span.tag.${tone}`, glyph), words)]));
  const groups = audit.groups.map((group) => el("section.stack", el("h2", group.title), group.findings.map((finding) => findingCard(audit, finding, place))));
  return [
    el(
      "div.stack",
      heading,
      outcome && el("p.row", outcome, el("span.lead", audit.headline)),
      audit.failures.map((reason) => el("p.warning", `It fails, since ${reason}.`)),
      el("p.soft", audit.tally, " ", audit.usage),
      isLatest && el("p.arm", armName(overview.arms.at(-1) ?? {})),
    ),
    groups,
    prompts.length > 0 && section("Tools by faults", "Each mark opens its episode.", el("ul.legend", [...marks.values()]), prompts.map((prompt) => triedTable(audit, prompt, place))),
    audit.gaps.length > 0 && section("What was not tested", "No pass says anything of these.", el("ul.card.stack.gaps", audit.gaps.map((gap) => el("li", gap)))),
  ];
}

async function findingsPage(parameters) {
  return overview.audits.toReversed().map((audit, age) => auditSections(audit, age === 0, parameters.at));
}
