// Verdicts and rates as pictures. Each verdict has a sign and a pattern as well as a colour.

const rateOf = ([part, whole]) => (whole ? part / whole : 0);
const share = ([part, whole]) => `${number(part)}/${number(whole)}`;
const span = ([low, high]) => `${Math.round(low * 100)}–${percent(high)}`;
const at = (rate) => `${rate * 100}%`;
const verdictsIn = (cell) => Object.keys(VERDICTS).filter((verdict) => cell.verdicts[verdict]);

/** Passes come first and errors are left out, so the interval below is on the bar's own scale. */
function verdictBar(cell) {
  const graded = verdictsIn(cell).filter((verdict) => verdict !== "error");
  const [low, high] = cell.interval;
  const segments = graded.map((v) => el(`span.swatch.${v}`, { style: { flexGrow: cell.verdicts[v] } }));
  const whisker = el("span", { style: { left: at(low), width: at(high - low) } });
  return el("div", { "aria-hidden": "true" }, el("div.bar", segments), el("div.whisker", graded.length > 0 && whisker));
}

function verdictCounts(cell) {
  const counts = verdictsIn(cell).map((v) => el(`span.${v}`, `${VERDICTS[v][0]} ${number(cell.verdicts[v])} ${spoken(v)}`));
  return el("span.counts", counts);
}

function legend(verdicts) {
  const items = verdicts.map((v) => el("li", { title: VERDICTS[v][1] }, el(`span.swatch.${v}`), spoken(v)));
  return el("ul.legend", items, el("li", el("span.whisker", el("span")), "95% interval of the pass rate"));
}

/** From one pass rate, a ring, to another, a dot. */
function dumbbell(before, after) {
  const link = { left: at(Math.min(before, after)), width: at(Math.abs(before - after)) };
  return el(
    `div.dumbbell.${after < before ? "bad" : "good"}`,
    { "aria-hidden": "true" },
    el("span.link", { style: link }),
    el("span.ring", { style: { left: at(before) } }),
    el("span.dot", { style: { left: at(after) } }),
  );
}

const SERIES = ["blue", "amber", "green", "violet", "red", "teal"];
const DASHES = ["none", "7 4", "2 4", "10 4 2 4"];
const SHAPES = ["M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "M-4-4h8v8h-8z", "M0-5l5 9h-10z", "M0-5l5 5l-5 5l-5-5z"];

function series(index, points, extras = []) {
  const style = { color: `var(--${SERIES[index % SERIES.length]})` };
  const shape = SHAPES[(index + Math.floor(index / SHAPES.length)) % SHAPES.length];
  return svg(
    "g.series",
    { style },
    extras,
    svg("polyline", { points: points.join(" "), "stroke-dasharray": DASHES[index % DASHES.length] }),
    points.filter((point) => point[0] >= 0).map((point) => svg("path", { d: shape, transform: `translate(${point})` })),
  );
}

function seriesKey(index) {
  return svg("svg.key", { viewBox: "0 -7 30 14", "aria-hidden": "true" }, series(index, [[-1, 0], [15, 0], [40, 0]]));
}

function curves(arms, rates) {
  const x = (rate) => 52 + (rate / rates.at(-1)) * 385;
  const y = (rate) => 225 - rate * 210;
  const lines = arms.map((arm, index) => {
    const nudge = (index - (arms.length - 1) / 2) * Math.min(5, 20 / arms.length); // Or intervals hide each other.
    const points = arm.curve.filter((point) => point.passed[1]);
    const bars = points.map(({ rate, interval }) =>
      svg("line", { x1: x(rate) + nudge, x2: x(rate) + nudge, y1: y(interval[0]), y2: y(interval[1]) }),
    );
    return series(index, points.map((point) => [x(point.rate) + nudge, y(rateOf(point.passed))]), bars);
  });
  return svg(
    "svg.curves",
    { viewBox: "0 0 460 270", role: "img", "aria-label": "Pass rate by fault rate. The table has the figures." },
    [0, 0.25, 0.5, 0.75, 1].map((rate) => [
      svg("line.rule", { x1: 42, x2: 450, y1: y(rate), y2: y(rate) }),
      svg("text", { x: 36, y: y(rate) + 4, "text-anchor": "end" }, percent(rate)),
    ]),
    rates.map((rate) => svg("text", { x: x(rate), y: 244, "text-anchor": "middle" }, percent(rate))),
    svg("text", { x: 245, y: 264, "text-anchor": "middle" }, "share of calls that get a fault"),
    lines,
  );
}
