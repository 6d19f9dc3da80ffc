// The box in which to ask the built-in agent a question.

const PROGRESS = { loading: "Loading the model…", working: "Working…", done: "" };

function askPanel(setup, faults) {
  const title = el("h2", "Ask the agent");
  if (!setup.agents.length) {
    return el("section.card.stack", title, el("p.soft", "Start Brownout with --model, and the built-in agent can take a question to these tools."));
  }
  const [alert, status, steps, question] = [alertLine(), el("span.soft", { role: "status" }), el("div"), el("div.stack.tight")];
  let agent, control;
  function choose(model) {
    agent = setup.agents.find((each) => each.model === model);
    const offered = setup.questions.map((text) => [text, text]);
    control = agent.readsEnglish
      ? el("input", { list: "questions", value: control?.value ?? setup.questions[0], onkeydown: (event) => event.key === "Enter" && ask() })
      : select(offered, control?.value, () => {});
    fill(question, field("Question", control), el("datalist", { id: "questions" }, setup.questions.map((value) => el("option", { value }))));
    note.hidden = agent.readsEnglish;
  }
  const ask = () => act(alert, () => api("POST", "/console/ask", { model: agent.model, question: control.value }));
  const note = el("p.fine", "A rule agent reads no English, so it takes these questions only. With --model, a language model takes any.");
  const stop = el("button", { onclick: () => act(alert, () => api("POST", "/console/stop")) }, "Stop");
  const agents = select(setup.agents.map(({ model, title }) => [model, title]), null, choose);
  choose(setup.agents[0].model);

  watch(
    (state) => state.conversation,
    (conversation) => {
      stop.hidden = !conversation || conversation.state === "done";
      fill(status, conversation && PROGRESS[conversation.state]);
      const who = conversation && setup.agents.find((each) => each.model === conversation.model).title;
      fill(steps, conversation && [el("p.fine", who), timeline(conversation.steps.filter((step) => step.kind !== "system"), faults)]);
    },
  );
  const buttons = el("p.row", el("button.primary", { onclick: ask }, "Ask"), stop, status);
  return el("section.card.stack.asking", title, el("div.question", question, field("Agent", agents)), note, buttons, alert, steps);
}
