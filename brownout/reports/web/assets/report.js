// Reads the report's data, and draws the view that the address names.

async function inflate(block) {
  const bytes = Uint8Array.from(atob(block.textContent), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function storyOf(episode) {
  const [position, size] = [allEpisodes.indexOf(episode), overview.storiesInABlock];
  const stories = await inflate(document.querySelectorAll("script.stories")[Math.floor(position / size)]);
  return stories[position % size];
}

function runLine({ folder, started, trials, seed, transport, transcripts, version }) {
  const facts = [started && `started ${started}`, trials && count(trials, "trial"), seed != null && `seed ${seed}`, transport, transcripts && `graded from ${transcripts}`, `Brownout ${version}`];
  return el("p", el("b", folder), `: ${facts.filter(Boolean).join(", ")}`);
}

async function show() {
  const address = location.hash;
  const parameters = Object.fromEntries(new URLSearchParams(address.slice(1).replaceAll("+", "%2B")));
  const firstPage = overview.audits.length ? findingsPage : overviewPage;
  const draw = parameters.episode ? episodePage : parameters.view === "episodes" ? listPage : firstPage;
  const content = await draw(parameters, allEpisodes);
  if (address !== location.hash) return;
  const tab = (label, href, current) => el("a", { href, "aria-current": current && "page" }, label);
  fill(nav, tab(overview.audits.length ? "Findings" : "Overview", "#", draw === firstPage), tab("Episodes", link({ view: "episodes" }), draw !== firstPage));
  fill(main, content);
  document.title = `${main.querySelector("h1").textContent} · Brownout`;
  main.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, history.state?.scrolled ?? 0);
  const place = main.querySelector("[data-place]");
  place?.focus({ preventScroll: true });
  if (!history.state) place?.scrollIntoView({ block: "center" });
}

function obeyKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const search = event.key === "/" && main.querySelector("input[type=search]");
  if (search) {
    event.preventDefault();
    search.focus();
  }
  [...main.querySelectorAll("[data-key]")].find((target) => target.dataset.key === event.key)?.click();
}

const allEpisodes = (await Promise.all([...document.querySelectorAll("script.index")].map(inflate))).flat();
const [nav, main] = [el("nav"), el("main")];
document.body.prepend(topBar(nav), main, el("footer", overview.runs.map(runLine)));
history.scrollRestoration = "manual"; // The browser would restore it before the view is drawn.
addEventListener("click", (event) => event.target.closest("a") && history.replaceState({ scrolled: scrollY }, ""));
addEventListener("hashchange", show);
addEventListener("keydown", obeyKey);
await show();
