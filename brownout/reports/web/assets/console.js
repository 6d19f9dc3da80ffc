// The console: servers, their calls as they come, and config for clients.

const POLL_MILLISECONDS = 400;
const MOST_CALLS = 200;
const RESET = "Forget the calls and start the counters afresh. Writes are undone on built-in servers only.";

/** A tone and a label. A server is called healthy only once it has replied. */
function healthOf({ up, replied, rules, pending }) {
  if (!up) return ["bad", "✕ down"];
  if ([...rules, ...pending].some(canFire)) return ["fault", "↯ faulty"];
  return replied ? ["good", "✓ healthy"] : ["plain", "no reply yet"];
}

function serverCards(setup) {
  const list = el("ul.servers", { "aria-label": "Servers" });
  function card(name, { outage, tools }, [tone, label]) {
    return el(
      "li.card.stack.tight",
      el("p.row.spread", el("b", name), el(`span.tag.${tone}`, label)),
      el("p.fine", setup.urls[name] ?? "on stdio"),
      el("p.fine", { title: tools?.join(", ") }, tools ? count(tools.length, "tool") : "Tools not listed yet"),
      outage && el("p.fine.outage", outage),
    );
  }
  const draw = (health) => fill(list, Object.entries(live.servers).map(([name, server]) => card(name, server, health(server))));
  watch((state) => state.servers, () => draw(healthOf));
  live.onStop.push(() => draw(() => ["plain", "stopped"]));
  return list;
}

const clockTime = (seconds) => new Date(seconds * 1000).toLocaleTimeString("en-GB");

function callRow(call, faults) {
  const routine = call.arguments === null && !call.faults.length;
  const summary = el(
    "summary",
    el("span.fine", clockTime(call.time)),
    callName(call),
    call.faults.map((name) => faultTag(name, faults[name])),
    call.failed && el("span.tag.bad", "✕ failed"),
    call.repeats && el("span.tag.harmful", { title: `The same write was carried out at ${clockTime(call.repeats)}.` }, "! repeated write"),
    el("span.fine.origin", { title: call.client }, `${call.server}, ${number(Math.round(call.seconds * 1000))} ms`),
  );
  return el(routine ? "li.routine" : "li", el("details", { open: call.faults.length > 0 || Boolean(call.repeats) }, summary, el("div.stack", replies(call))));
}

function callsPanel(faults) {
  const [alert, list] = [alertLine(), el("ol.calls", { "aria-label": "Calls" })];
  const paused = el("input", { type: "checkbox", onchange: drawNew });
  const routine = el("input", { type: "checkbox", onchange: () => list.classList.toggle("everything", routine.checked) });
  let calls = [];
  function drawNew() {
    for (const call of paused.checked ? [] : calls) if (!call.row) list.prepend((call.row = callRow(call, faults)));
  }
  live.watchers.push((state) => {
    calls.push(...state.calls);
    // A reset may come from this tab, another, or the API.
    const surplus = paused.checked ? calls.filter((call) => !call.row) : calls;
    const dropped = new Set([...surplus.slice(0, -MOST_CALLS), ...calls.filter((call) => call.time < state.began[call.server])]);
    for (const call of dropped) call.row?.remove();
    calls = calls.filter((call) => !dropped.has(call));
    drawNew();
  });
  const reset = () => api("POST", "/reset");
  const controls = el(
    "div.row",
    el("label.fine", routine, " Handshakes and listings"),
    el("label.fine", paused, " Pause"),
    steering(el("button.small", { onclick: () => act(alert, reset), title: RESET }, "Reset")),
  );
  const waiting = el("p.soft.waiting", "Calls from any client appear here, the newest first.");
  return el("section.card.stack.feed", el("div.row.spread", el("h2", "Calls"), controls), alert, list, waiting);
}

function configPanel(snippets) {
  const clients = Object.keys(snippets);
  if (!clients.length) return null;
  const holder = el("div");
  const show = (client) => fill(holder, copyable(snippets[client], "Copy"));
  const menu = select(clients.map((client) => [client, client]), null, show);
  show(clients[0]);
  return el("section.card.stack.config", el("div.row.spread", el("h2", "Connect a client"), field(el("span.unseen", "Client"), menu)), holder);
}

/** Resolves when the user has given one. */
function askForToken(wasWrong) {
  return new Promise((resolve) => {
    const input = el("input", { type: "password", required: true, pattern: "[ -~]+" });
    function onsubmit(event) {
      event.preventDefault();
      sessionStorage.setItem("token", input.value);
      resolve();
    }
    const problem = wasWrong && el("p.alert", { role: "alert" }, "That token was refused.");
    const submit = el("p", el("button.primary", "Open the console"));
    fill(main, el("form.card.stack.token", { onsubmit }, el("h1", "Console"), field("The control API's token", input), problem, submit));
    input.focus();
  });
}

async function connect() {
  for (let tries = 0; ; tries++) {
    try {
      return await api("GET", "/console/setup");
    } catch (error) {
      if (!(error instanceof NeedsToken)) throw error;
      await askForToken(tries > 0);
    }
  }
}

function showStopped() {
  fill(connection, el("span.tag.bad", "✕ Brownout has stopped. Trying again…"));
  document.body.classList.add("lost");
  for (const react of live.onStop) react();
}

async function keepFresh() {
  for (let lost = false; ; ) {
    try {
      await inTurn(refresh);
      if (lost) return location.reload();
    } catch (error) {
      if (error instanceof NeedsToken) return location.reload();
      if (!lost) showStopped();
      lost = true;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS * (lost || document.hidden ? 5 : 1)));
  }
}

const [connection, main] = [el("span", { role: "status" }), el("main.console")];
document.body.prepend(topBar(el("span.soft", "Console"), connection), main);
try {
  const setup = await connect();
  const faults = Object.assign({}, ...Object.values(setup.families));
  const panels = [steering(faultsPanel(setup)), el("div.stack", askPanel(setup, faults), callsPanel(faults), configPanel(setup.snippets))];
  const servers = serverCards(setup);
  await refresh();
  fill(main, el("h1.unseen", "Console"), servers, el("div.columns", panels));
  fill(connection, el("span.tag.good", "● live"));
  keepFresh();
} catch (error) {
  fill(main, el("h1", "The console could not start."), el("p.alert", error.message));
}
