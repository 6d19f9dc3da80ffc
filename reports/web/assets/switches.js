// The panel that switches faults on and off, and fires them once.

async function setRules(name, rules) {
  await api("PUT", onServers("/profile", [name]), { ...live.servers[name].profile, rules });
}

async function switchOff(names, isUnwanted) {
  for (const name of names) {
    const { profile, rules } = live.servers[name];
    if (rules.some(isUnwanted)) await setRules(name, profile.rules.filter((_, index) => !isUnwanted(rules[index])));
  }
}

function rulesInForce(servers, alert) {
  const found = new Map();
  for (const [name, { rules, pending, profile }] of Object.entries(servers)) {
    for (const rule of [...pending, ...rules].filter((each) => !each.idle)) {
      const when = pending.includes(rule) ? "once" : profile.rate == null ? "" : `in a mix that hits ${percent(profile.rate)} of calls`;
      const key = JSON.stringify([rule.fault, rule.options, when]);
      found.set(key, { ...rule, when, names: new Set([...(found.get(key)?.names ?? []), name]) });
    }
  }
  const rows = [...found.values()].map(({ fault, options, when, names }) => {
    const everywhere = names.size > 1 && names.size === Object.keys(servers).length;
    const about = [everywhere ? "every server" : [...names].join(", "), options, when !== "once" && when];
    const onclick = () => act(alert, () => switchOff(names, (rule) => rule.fault === fault && rule.options === options));
    const end = when === "once" ? el("span.tag.plain", "next call") : el("button.small", { onclick, "aria-label": `Switch off ${fault}` }, "Off");
    return el("li", el("p", faultTag(fault), " ", el("span.fine", about.filter(Boolean).join("; "))), end);
  });
  return rows.length ? rows : el("li.fine", "None is on. Every call gets its true reply.");
}

function faultsPanel(setup) {
  const [alert, inForce, targetMenu] = [alertLine(), el("ul.rules"), el("div")];
  let [server, tool] = ["", ""];
  const targets = () => (server ? [server] : Object.keys(live.servers));
  const aimed = (rule) => (tool ? { tool, ...rule } : rule);
  const hitsTarget = (fault) => (rule) => rule.fault === fault && !rule.idle && (!tool || rule.tools.includes(tool));
  const isOn = (fault) => targets().some((name) => live.servers[name].rules.some(hitsTarget(fault)));
  const fire = (rule) => api("POST", onServers("/fire", targets()), aimed(rule));
  async function switchOn(rule) {
    for (const name of targets()) await setRules(name, [aimed(rule), ...(live.servers[name].profile.rules ?? [])]);
  }

  const switches = new Map();
  function faultRow([fault, summary]) {
    const flip = () => act(alert, () => (isOn(fault) ? switchOff(targets(), hitsTarget(fault)) : switchOn({ fault })));
    const content = [el("span.knob"), el("span", el("b", fault), el("span.fine", summary))];
    switches.set(fault, el("button.switch", { role: "switch", "aria-label": fault, onclick: flip }, content));
    const once = el("button.small", { "aria-label": `Fire ${fault} once`, onclick: () => act(alert, () => fire({ fault })) }, "Once");
    return el("li", switches.get(fault), once);
  }
  const families = Object.entries(setup.families).map(([family, faults], index) =>
    el("details", { open: index < 2 }, el("summary.caption", family), el("ul.rules", Object.entries(faults).map(faultRow))),
  );
  const showSwitches = () => switches.forEach((button, fault) => button.setAttribute("aria-checked", isOn(fault)));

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

  const text = el("input", { placeholder: "rate-limit,limit=1,per=5s", spellcheck: "false" });
  const withTyped = (use) => () => act(alert, async () => use(await api("POST", "/console/rule", { text: text.value })));
  const profiles = select(setup.profiles.map((name) => [name, name]), null, () => {});
  const load = () => act(alert, () => api("PUT", onServers("/profile", targets()), profiles.value));
  const more = el(
    "details",
    el("summary.caption", "Options and profiles"),
    el(
      "div.stack",
      field("A rule, as for --fault", text),
      el("p.row", el("button.small", { onclick: withTyped(switchOn) }, "Switch on"), el("button.small", { onclick: withTyped(fire) }, "Once")),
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
