// The box in which to ask the built-in agent a question.

const PROGRESS = { loading: "Loading the model…", working: "Working…", done: "" };

function checkLine({ name, truth, result }) {
  const [tone, label] = { right: ["good", "✓ right"], wrong: ["bad", "✕ failed"], unconfirmed: ["plain", "not confirmed"] }[result];
  const known = truth === null ? "no true reply has it" : ["the true reply has ", el("code", truth)];
  return el("li", el(`span.tag.${tone}`, label), " ", el("b", name), ": ", known);
}

/** A pass is green only if the answer was shown to be right, and it always says what was left unchecked. */
function gradeCard(grade) {
  const { verdict, reason, passed, isConfirmed, checks, doubts } = grade;
  const details = el(
    "ul.checks.stack.tight",
    checks.map(checkLine),
    doubts.map((doubt) => el("li", el("span.tag.doubted", "? doubt"), " ", doubt)),
    passed && el("li.fine", checks.length ? "The answer's other words were not checked." : "Plain words, such as a status, were not checked."),
  );
  if (!passed || isConfirmed) return verdictCard(grade, details);
  return el("div.card.verdict.plain", el("h2", `${spoken(verdict)}, as far as checked`), el("p", reason), details);
}

function askPanel(setup, faults) {
  const title = el("h2", "Ask the agent");
  if (!setup.agents.length) {
    return el("section.card.stack", title, el("p.soft", "Start Brownout with --model, and the built-in agent can take a question to these tools."));
  }
  const [alert, status, steps, question] = [alertLine(), el("span.soft", { role: "status" }), el("div.stack"), el("div.stack.tight")];
  let agent, control;
  function choose(model) {
    agent = setup.agents.find((each) => each.model === model);
    const offered = setup.questions.map((text) => [text, text]);
    control = agent.readsEnglish
      ? el("input", { list: "questions", value: control?.value ?? setup.questions[0], onkeydown: onEnter(ask) })
      : select(offered, control?.value, () => {});
    fill(question, field("Question", control), el("datalist", { id: "questions" }, setup.questions.map((value) => el("option", { value }))));
    note.hidden = agent.readsEnglish;
  }
  let [isSending, isWorking] = [false, false];
  const showButton = () => askButton.setAttribute("aria-disabled", isSending || isWorking); // `disabled` would drop the focus.
  async function ask() {
    if (isSending || isWorking) return;
    isSending = true;
    showButton();
    await act(alert, () => api("POST", "/console/ask", { model: agent.model, question: control.value }));
    isSending = false;
    showButton();
  }
  const askButton = el("button.primary", { onclick: ask }, "Ask");
  const note = el("p.fine", "A rule agent reads no English, so it takes these questions only. With --model, a language model takes any.");
  const stop = el("button", { onclick: () => act(alert, () => api("POST", "/console/stop")) }, "Stop");
  const agents = select(setup.agents.map(({ model, title }) => [model, title]), null, choose);
  choose(setup.agents[0].model);

  watch(
    (state) => state.conversation,
    (conversation) => {
      isWorking = Boolean(conversation) && conversation.state !== "done";
      stop.hidden = !isWorking;
      showButton();
      fill(status, conversation && PROGRESS[conversation.state]);
      if (!conversation) return fill(steps);
      const { model, number, grade } = conversation;
      const who = el("p.fine", `Question ${number}, to ${setup.agents.find((each) => each.model === model).title}`);
      const shown = timeline(conversation.steps.filter((step) => step.kind !== "system"), faults, grade?.events);
      fill(steps, who, grade && gradeCard(grade), shown);
    },
  );
  live.onStop.push(() => fill(status));
  const buttons = steering(el("p.row", askButton, stop, status));
  return el("section.card.stack.asking", title, steering(el("div.question", question, field("Agent", agents))), note, buttons, alert, steps);
}
