// The console's side of the control API.

class Refused extends Error {}
class NeedsToken extends Refused {}

/** Throws Refused with the API's own words, or a TypeError if the API is gone. */
async function api(method, path, body) {
  const token = sessionStorage.getItem("token");
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { method, headers, body: JSON.stringify(body), cache: "no-store" });
  const answer = await response.json();
  if (!response.ok) throw new (response.status === 401 ? NeedsToken : Refused)(answer.error);
  return answer;
}

const live = { servers: {}, since: 0, launch: null, watchers: [], onStop: [], queue: Promise.resolve() };

async function refresh() {
  const state = await api("GET", `/console/state?since=${live.since}`);
  if (live.launch && live.launch !== state.launch) return location.reload(); // It may have other servers.
  Object.assign(live, { servers: state.servers, launch: state.launch, since: state.calls.at(-1)?.number ?? live.since });
  for (const watcher of live.watchers) watcher(state);
}

/** Marks what can do nothing once Brownout has stopped. The rest of the page stays open to be read. */
function steering(node) {
  live.onStop.push(() => (node.inert = true));
  return node;
}

/** One thing at a time, so that a change is made to what the page shows, and no call is shown twice. */
function inTurn(work) {
  const done = live.queue.then(work);
  live.queue = done.catch(() => {});
  return done;
}

/** Carries out what the user asked for, and says in `alert` why if it cannot be done. */
function act(alert, work) {
  return inTurn(async () => {
    fill(alert);
    try {
      await work();
      await refresh();
    } catch (error) {
      fill(alert, error instanceof Refused ? error.message : "Brownout cannot be reached.");
    }
  });
}

/** Calls `draw` when its part of the state has changed, and not otherwise: that would disturb the reader. */
function watch(pick, draw) {
  let before;
  live.watchers.push((state) => {
    const now = JSON.stringify(pick(state));
    if (now !== before) draw(pick(state));
    before = now;
  });
}

// The second click of a double click would ask again, or land on whatever has moved under the pointer.
addEventListener("click", (event) => event.detail > 1 && event.target.closest("button:not(.switch)") && event.stopPropagation(), true);

const onEnter = (submit) => (event) => event.key === "Enter" && !event.repeat && !event.isComposing && submit();
const alertLine = () => el("p.alert", { role: "alert" });
const onServers = (path, names) => `${path}?${new URLSearchParams(names.map((name) => ["server", name]))}`;
