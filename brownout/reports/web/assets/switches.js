// The panel that switches faults on and off, and fires them once.

const changeFaults = (names, body) => api("POST", onServers("/console/faults", names), body);
const canFire = (rule) => !rule.idle && !rule.spent;

/** What a rule has left to do on the servers that it is for. */
function progressOf(copies) {
  if (!copies.length) return el("span.warning", "It matches no tool.");
  if (copies.every((rule) => rule.spent)) return el("span.tag.plain", { title: "It will hit no further call. Reset starts it afresh." }, "spent");
  const done = [...new Set(copies.flatMap((rule) => rule.doneWith ?? []))];
  return done.length > 0 && el("span.fine", `Spent on ${done.join(", ")}.`);
}

/** The faults that want the same calls as `rule`: all of them if rules take turns, and otherwise those ahead of it. */
function rivalsOf(rule, server, tool) {
  if (!rule.greedy || server.profile.rate != null) return [];
  const candidates = server.takes_turns ? server.rules : server.rules.slice(0, server.rules.indexOf(rule));
  function overlaps(other) {
    if (tool) return other.tools.includes(tool);
    return server.tools ? other.tools.some((each) => rule.tools.includes(each)) : !other.keys.tool || !rule.keys.tool;
  }
  return candidates.filter((other) => other.fault !== rule.fault && other.greedy && canFire(other) && overlaps(other)).map((other) => other.fault);
}

function rulesInForce(servers, alert) {
  const found = new Map();
  for (const [name, { rules, pending, profile }] of Object.entries(servers)) {
    for (const rule of [...pending, ...rules]) {
      const once = pending.includes(rule);
      const mix = !once && profile.rate != null && `in a mix that hits ${percent(profile.rate)} of calls`;
      const key = JSON.stringify([rule.keys, once, mix]);
      if (!found.has(key)) found.set(key, { ...rule, once, mix, holders: [], hit: [], held: [] });
      found.get(key).holders.push(name);
      if (rule.idle) continue;
      found.get(key).hit.push(name);
      found.get(key).held.push(rule);
    }
  }
  const rows = [...found.values()].map(({ keys, fault, options, once, mix, holders, hit, held }) => {
    const copies = Math.max(...hit.map((name) => hit.filter((each) => each === name).length));
    const names = [...new Set(hit)];
    const where = names.length > 1 && names.length === Object.keys(servers).length ? "every server" : names.join(", ");
    const about = [where, options, mix].filter(Boolean).join("; ");
    const onclick = () => act(alert, () => changeFaults(holders, { action: once ? "cancel" : "off", rules: [keys] }));
    const when = once && el("span.tag.plain", copies > 1 ? `next ${copies} calls` : "next call");
    const text = el("p", faultTag(fault), " ", when, " ", el("span.fine", about), " ", progressOf(held));
    return el("li", text, el("button.small", { onclick, "aria-label": `Switch off ${fault}${once ? " once" : ""}` }, "Off"));
  });
  return rows.length ? rows : el("li.fine", "None is on. Every call gets its true reply.");
}

function faultsPanel(setup) {
  const [alert, inForce, targetMenu] = [alertLine(), el("ul.rules"), el("div")];
  let [server, tool] = ["", ""];
  const targets = () => (server ? [server] : Object.keys(live.servers));
  const send = (action, text) => act(alert, () => changeFaults(targets(), { action, text, tool }));

  /** A switch is on only if its fault reaches all that is aimed at. `note` says how it falls short of every call. */
  function reach(fault) {
    const hitting = (name) => live.servers[name].rules.filter((rule) => rule.fault === fault && canFire(rule) && (!tool || rule.tools.includes(tool)));
    function covers(name, rules) {
      const tools = tool ? [tool] : live.servers[name].tools;
      return tools ? tools.every((each) => rules.some((rule) => rule.tools.includes(each))) : rules.some((rule) => !rule.keys.tool);
    }
    const rules = targets().flatMap(hitting);
    const isOn = targets().every((name) => covers(name, hitting(name)));
    const always = targets().every((name) => live.servers[name].profile.rate == null && covers(name, hitting(name).filter((rule) => rule.steady)));
    const places = targets().flatMap((name) => (covers(name, hitting(name)) ? [name] : [...new Set(hitting(name).flatMap((rule) => rule.tools))]));
    const notes = [];
    if (rules.length && !always) notes.push(isOn || !places.length ? "On for some calls only." : `On for ${places.join(", ")} only.`);
    for (const name of targets()) {
      const described = live.servers[name];
      const rivals = [...new Set(hitting(name).flatMap((rule) => rivalsOf(rule, described, tool)))].join(", ");
      if (rivals) notes.push(described.takes_turns ? `Takes turns with ${rivals}.` : `Gets only the calls left by ${rivals}.`);
    }
    return { rules, isOn, note: [...new Set(notes)].join(" ") };
  }

  const switches = new Map();
  function faultRow([fault, summary]) {
    function flip() {
      const { rules, isOn } = reach(fault);
      return changeFaults(targets(), isOn ? { action: "off", tool, rules: rules.map((rule) => rule.keys) } : { action: "on", tool, text: fault });
    }
    const content = [el("span.knob"), el("span", el("b", fault), " ", el("span.reach"), el("span.fine", summary))];
    switches.set(fault, el("button.switch", { role: "switch", "aria-label": fault, onclick: () => act(alert, flip) }, content));
    const once = el("button.small", { "aria-label": `Fire ${fault} once`, onclick: () => send("once", fault) }, "Once");
    return el("li", switches.get(fault), once);
  }
  const families = Object.entries(setup.families).map(([family, faults], index) =>
    el("details", { open: index < 2 }, el("summary.caption", family), el("ul.rules", Object.entries(faults).map(faultRow))),
  );
  const profiles = select([["", "none of these"], ...setup.profiles.map((name) => [name, name])], null, () => {});
  profiles.options[0].disabled = true;
  let named;
  function showSwitches() {
    for (const [fault, button] of switches) {
      const { isOn, note } = reach(fault);
      button.setAttribute("aria-checked", isOn);
      button.setAttribute("aria-description", note);
      fill(button.querySelector(".reach"), note);
    }
    const names = new Set(targets().map((name) => live.servers[name].bundled));
    const now = names.size === 1 ? [...names][0] : "";
    if (now !== named) profiles.value = named = now; // Not otherwise: the user may be choosing another.
  }

  function showTargets(tools) {
    const options = tools.flatMap(([name, listed]) => [
      ...(tools.length > 1 ? [[[name, ""], `${name}: every tool`]] : []),
      ...(listed ?? []).map((each) => [[name, each], `${name}: ${each}`]),
    ]);
    const encoded = [[["", ""], "Every tool"], ...options].map(([value, label]) => [JSON.stringify(value), label]);
    function choose(value) {
      [server, tool] = JSON.parse(value);
      showSwitches();
    }
    // The menu cannot show an aim that is not among its options, so the switches must not keep one.
    if (!encoded.some(([value]) => value === JSON.stringify([server, tool]))) [server, tool] = ["", ""];
    fill(targetMenu, field("Aim at", select(encoded, JSON.stringify([server, tool]), choose)));
  }
  watch((state) => Object.entries(state.servers).map(([name, { tools }]) => [name, tools]), showTargets);
  watch(
    (state) => state.servers,
    (servers) => {
      fill(inForce, rulesInForce(servers, alert));
      showSwitches();
    },
  );

  const typed = (action) => () => send(action, text.value);
  const text = el("input", { placeholder: "rate-limit,limit=1,per=5s", spellcheck: "false", onkeydown: onEnter(typed("on")) });
  const load = () => (profiles.value ? send("profile", profiles.value) : fill(alert, "Choose a profile first."));
  const more = el(
    "details",
    el("summary.caption", "Options and profiles"),
    el(
      "div.stack",
      field("A rule, as for --fault", text),
      el("p.row", el("button.small", { onclick: typed("on") }, "Switch on"), el("button.small", { onclick: typed("once") }, "Once")),
      field("A bundled profile", profiles),
      el("p", el("button.small", { onclick: load }, "Use it in place of the rules")),
    ),
  );
  const allOff = el("button.small", { onclick: () => act(alert, () => api("PUT", "/profile", {})) }, "All off");
  return el(
    "section.card.stack.faults",
    el("div.row.spread", el("h2", "Faults"), allOff),
    inForce,
    alert,
    targetMenu,
    el("div.stack.catalogue", more, families),
  );
}
