// The console: servers, their calls as they come, and config for clients.

const POLL_MILLISECONDS = 400;
const MOST_CALLS = 200;

function serverCards(setup) {
  const list = el("ul.servers", { "aria-label": "Servers" });
  function card([name, { up, rules, pending, tools }]) {
    const faulty = [...rules, ...pending].some((rule) => !rule.idle);
    const health = !up ? ["bad", "✕ down"] : faulty ? ["fault", "↯ faulty"] : ["good", "✓ healthy"];
    return el(
      "li.card.stack.tight",
      el("p.row.spread", el("b", name), el(`span.tag.${health[0]}`, health[1])),
      el("p.fine", setup.urls[name] ?? "on stdio"),
      el("p.fine", { title: tools?.join(", ") }, tools ? count(tools.length, "tool") : "Its tools show once a client lists them."),
    );
  }
  watch((state) => state.servers, (servers) => fill(list, Object.entries(servers).map(card)));
  return list;
}

function callRow(call, faults) {
  const routine = call.arguments === null && !call.faults.length;
  const summary = el(
    "summary",
    el("span.fine", new Date(call.time * 1000).toLocaleTimeString("en-GB")),
    callName(call),
    call.faults.map((name) => faultTag(name, faults[name])),
    call.failed && el("span.tag.bad", "✕ failed"),
    call.isRepeat && el("span.tag.harmful", { title: "It was carried out before, and a fault hit that reply." }, "! repeated write"),
    el("span.fine.origin", { title: call.client }, `${call.server}, ${number(Math.round(call.seconds * 1000))} ms`),
  );
  return el(routine ? "li.routine" : "li", el("details", { open: call.faults.length > 0 || call.isRepeat }, summary, el("div.stack", replies(call))));
}

function callsPanel(faults) {
  const [alert, list] = [alertLine(), el("ol.calls", { "aria-label": "Calls" })];
  const paused = el("input", { type: "checkbox" });
  const routine = el("input", { type: "checkbox", onchange: () => list.classList.toggle("everything", routine.checked) });
  let calls = [];
  live.watchers.push((state) => {
    for (const call of state.calls) {
      const earlier = call.write && calls.findLast((each) => each.write === call.write && each.time >= state.began[each.server]);
      calls.push({ ...call, isRepeat: Boolean(earlier?.faults?.length) });
    }
    // A reset may come from this tab, another, or the API.
    const surplus = paused.checked ? calls.filter((call) => !call.row) : calls;
    const dropped = new Set([...surplus.slice(0, -MOST_CALLS), ...calls.filter((call) => call.time < state.began[call.server])]);
    for (const call of dropped) call.row?.remove();
    calls = calls.filter((call) => !dropped.has(call));
    for (const call of paused.checked ? [] : calls) if (!call.row) list.prepend((call.row = callRow(call, faults)));
  });
  const reset = () => api("POST", "/reset");
  const controls = el(
    "div.row",
    el("label.fine", routine, " Handshakes and listings"),
    el("label.fine", paused, " Pause"),
    el("button.small", { onclick: () => act(alert, reset), title: "Forget the calls, undo the shop's writes and start the counters afresh" }, "Reset"),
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

async function keepFresh() {
  for (let lost = false; ; ) {
    try {
      await inTurn(refresh);
      if (lost) return location.reload(); // It may be another launch, with other servers.
    } catch (error) {
      if (error instanceof NeedsToken) return location.reload();
      if (!lost) fill(connection, el("span.tag.bad", "✕ Brownout has stopped. Trying again…"));
      main.inert = lost = true;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS * (lost || document.hidden ? 5 : 1)));
  }
}

const [connection, main] = [el("span", { role: "status" }), el("main.console")];
document.body.prepend(topBar(el("span.soft", "Console"), connection), main);
try {
  const setup = await connect();
  const faults = Object.assign({}, ...Object.values(setup.families));
  const panels = [faultsPanel(setup), el("div.stack", askPanel(setup, faults), callsPanel(faults), configPanel(setup.snippets))];
  const servers = serverCards(setup);
  await refresh();
  fill(main, el("h1.unseen", "Console"), servers, el("div.columns", panels));
  fill(connection, el("span.tag.good", "● live"));
  keepFresh();
} catch (error) {
  fill(main, el("h1", "The console could not start."), el("p.alert", error.message));
}
