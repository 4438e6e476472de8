// A method's bytecode in basic blocks, with the edges of its CFG drawn beside it.

const rowHeight = 19;
const laneWidth = 9;

/** @typedef {{from: number, to: number, exceptional: boolean, count?: number, lane: number}} Edge */

/** The edges, with their counts on the worst-case path where the blocks' counts settle them. @param {Timing} timing */
function edgesOf(timing) {
  const { blocks } = report.codes[timing.code];
  /** @type {Edge[]} */
  const edges = blocks.flatMap((block, from) =>
    [...block.to, ...block.handlers].map((to, i) => ({ from, to, exceptional: i >= block.to.length, lane: 0 })),
  );
  const balances = blocks.flatMap((block, id) => [
    { edges: edges.filter((e) => e.to === id), count: timing.counts[block.begin] - (id === 0 ? timing.calls : 0) },
    { edges: edges.filter((e) => e.from === id && !e.exceptional), count: timing.counts[block.end - 1] },
  ]);
  for (let progress = true; progress; ) {
    progress = false;
    for (const balance of balances) {
      const unknown = balance.edges.filter((edge) => edge.count === undefined);
      const rest = balance.count - sum(balance.edges.map((edge) => edge.count ?? 0));
      if (unknown.length === 0 || (unknown.length > 1 && rest > 0)) continue;
      for (const edge of unknown) edge.count = Math.max(rest, 0);
      progress = true;
    }
  }
  return edges;
}

/** Gives short edges the inner lanes, and returns how many lanes there are. @param {Edge[]} edges */
function assignLanes(edges) {
  /** @type {[number, number][][]} */
  const lanes = [];
  for (const edge of edges.sort((a, b) => Math.abs(a.to - a.from) - Math.abs(b.to - b.from))) {
    // An edge leaves at the bottom of its block and arrives at the top of another.
    const [low, high] = [2 * edge.from + 1, 2 * edge.to].sort((a, b) => a - b);
    edge.lane = lanes.findIndex((taken) => taken.every(([begin, end]) => high < begin || end < low));
    if (edge.lane < 0) edge.lane = lanes.push([]) - 1;
    lanes[edge.lane].push([low, high]);
  }
  return lanes.length;
}

/** @param {Timing} timing */
function edgeDrawing(timing) {
  const { blocks, text } = report.codes[timing.code];
  const edges = edgesOf(timing);
  const lanes = assignLanes(edges);
  const step = Math.min(laneWidth, 110 / Math.max(lanes, 1));
  const width = 14 + lanes * step;
  /** @param {Edge} edge */
  const isTaken = (edge) => edge.count !== 0;
  const arrows = edges.sort((a, b) => Number(isTaken(a)) - Number(isTaken(b))).map((edge) => {
    const start = (blocks[edge.from].end - 0.3) * rowHeight;
    const end = (blocks[edge.to].begin + 0.35) * rowHeight;
    const x = width - 11 - edge.lane * step;
    const d = `M${width} ${start}H${x}V${end}H${width - 1}m-4 -3l4 3l-4 3`;
    const times = edge.count === undefined ? "" : `, taken ${grouped(edge.count)} times`;
    const title = shape("title", {}, `To @${blocks[edge.to].begin}${times}`);
    return shape("path", { d, class: `${isTaken(edge) ? "taken" : ""} ${edge.exceptional ? "exceptional" : ""}` }, title);
  });
  return shape("svg", { width, height: text.length * rowHeight, class: "edges" }, ...arrows);
}

/** Without a member's package and descriptor, which the tooltip has. @param {string} instruction */
const abridged = (instruction) => instruction.replace(/^((?:get|put|invoke)\w+) (?:[^.(:]+\.)*([^.(:]+\.[^.(:]+)[(:].*/, "$1 $2");

/** The method that has most cycles from the focused line, unless the focus names one. @param {Focus} focus */
function timingInFocus({ analysis, origin, host }) {
  /** @param {Timing} timing */
  const weight = (timing) =>
    sum(report.codes[timing.code].origins.map((other, at) => (onSameLine(other, origin) ? 1 + timing.cycles[at] : 0)));
  const named = analysis.timings.find((timing) => timing.method === host);
  return named ?? analysis.timings.map((t) => ({ t, weight: weight(t) })).sort((a, b) => b.weight - a.weight)[0].t;
}

/** @param {Focus} focus @param {(focus: Focus) => void} show */
function codePane(focus, show) {
  const { analysis } = focus;
  const timing = timingInFocus(focus);
  const code = report.codes[timing.code];
  const starts = new Set(code.blocks.map((block) => block.begin));
  const rows = code.text.map((text, at) => {
    const origin = code.origins[at];
    const isNewPlace = starts.has(at) || origin !== code.origins[at - 1];
    const row = element(
      "tr",
      timing.counts[at] > 0 ? "selectable taken" : "selectable dim",
      element("td", "number dim", String(at)),
      element("td", "text", element("code", "", abridged(text))),
      element("td", "number", timing.counts[at] > 0 && grouped(timing.counts[at])),
      element("td", "number", timing.cycles[at] > 0 && grouped(timing.cycles[at])),
      element("td", "number dim", isNewPlace && placeOf(origin)),
    );
    row.classList.toggle("block", starts.has(at));
    row.classList.toggle("focused", onSameLine(origin, focus.origin));
    row.title = `${text}\n${chainOf(origin).reverse().map(placeOf).join(", inlined at ")}`;
    row.onclick = () => show({ analysis, origin, host: timing.method });
    return row;
  });

  const timings = [...analysis.timings].sort((a, b) => sum(b.self) - sum(a.self));
  const choices = timings.map((other) => `${report.methods[other.method]}: ${grouped(sum(other.self))} cycles`);
  return pane(
    "code",
    picker("Method", choices, timings.indexOf(timing), (i) => show(focusOnMethod(analysis, timings[i].method))),
    element("div", "graph", edgeDrawing(timing), listing(["", "", "Runs", "Cycles", "From"], rows)),
  );
}

/** A focus on the costliest line of a method. @param {Analysis} analysis @param {number} method @returns {Focus} */
function focusOnMethod(analysis, method, host = method) {
  const line = analysis.lines.find((cost) => report.origins[cost.origin].method === method);
  const timing = analysis.timings.find((other) => other.method === host) ?? analysis.timings[0];
  return { analysis, origin: line?.origin ?? report.codes[timing.code].origins[0], host };
}
