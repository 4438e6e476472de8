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
    const times = edge.count === undefined ? "" : `, taken ${counted(edge.count, "time")}`;
    const title = shape("title", {}, `To @${blocks[edge.to].begin}${times}`);
    return shape("path", { d, class: `${isTaken(edge) ? "taken" : ""} ${edge.exceptional ? "exceptional" : ""}` }, title);
  });
  return shape("svg", { width, height: text.length * rowHeight, class: "edges" }, ...arrows);
}

/** Without a member's package and descriptor, which the tooltip has. @param {string} instruction */
const abridged = (instruction) => instruction.replace(/^((?:get|put|invoke)\w+) (?:[^.(:]+\.)*([^.(:]+\.[^.(:]+)[(:].*/, "$1 $2");

/** What the first instruction bears for the whole method. @param {Analysis} analysis @param {Timing} timing */
const arrivalCycles = (analysis, timing) => timing.self[2] + (timing === analysis.timings[0] ? analysis.entryCall : 0);

/** @param {Analysis} analysis @param {Timing} timing */
const arrivalTags = (analysis, timing) => [
  timing.self[2] > 0 && tag(`cache load ${grouped(timing.self[2])}`),
  timing === analysis.timings[0] && analysis.entryCall > 0 && tag(`the entry's invoke ${grouped(analysis.entryCall)}`),
];

/** @param {Focus} focus @param {Analysis} analysis @param {Timing} timing */
function instructionRows(focus, analysis, timing) {
  const code = report.codes[timing.code];
  const starts = new Set(code.blocks.map((block) => block.begin));
  return code.text.map((text, at) => {
    const origin = code.origins[at];
    const isNewPlace = starts.has(at) || origin !== code.origins[at - 1];
    const row = element(
      "tr",
      timing.counts[at] > 0 ? "taken" : "dim",
      element("td", "number dim", String(at)),
      numberCell(timing.counts[at]),
      numberCell(timing.cycles[at]),
      numberCell(timing.calleeCycles[at]),
      element("td", "text", element("code", "", abridged(text)), ...(at === 0 ? arrivalTags(analysis, timing) : [])),
      element("td", "number dim", isNewPlace && placeOf(origin)),
    );
    row.classList.toggle("block", starts.has(at));
    row.classList.toggle("focused", isBelow(origin, focus));
    row.classList.toggle("chosen", at === focus.at);
    row.title = `${text}\n${chainOf(origin).reverse().map(placeOf).join(", inlined at ")}`;
    makeSelectable(row, `instruction ${at}`, () => focusOn(analysis, origin, timing.method, at));
    return row;
  });
}

/** Why the bytecode is not simply that of the line's method, if it is not. @param {Focus} focus */
function remarkOnCode(focus) {
  const { analysis, timing, host } = focus;
  if (!analysis) return "The page has bytecode only for an entry with a bound.";
  if (!timing) return host ? `No path of this entry runs the code of ${host}.` : "No path of this entry runs this line.";
  const decided = chosenDecision()?.method ?? timing.method;
  if (plainName(decided) !== plainName(timing.method)) return `${shortName(decided)} is gone, and this line is in ${shortName(timing.method)}.`;
  const links = report.codes[timing.code].origins.flatMap(chainOf).filter((link) => isAt(link, focus));
  if (links.length === 0) return `No instruction of this line is left in ${shortName(timing.method)}.`;
  const isInlined = links.every((link) => report.origins[link].caller >= 0);
  return isInlined ? `${shortName(report.origins[links[0]].method)} is inlined into ${shortName(timing.method)}.` : "";
}

/** @param {Focus} focus */
function codePane(focus) {
  const { analysis, timing } = focus;
  const remark = element("span", "dim remark", remarkOnCode(focus));
  if (!analysis) return pane("code", remark);
  const timings = [...analysis.timings].sort((a, b) => sum(b.self) - sum(a.self));
  const choices = timings.map((other) => `${report.methods[other.method]}: ${counted(sum(other.self), "cycle")}`);
  const choice = picker("Method", choices, timing ? timings.indexOf(timing) : -1, (i) => go(focusOnMethod(analysis, timings[i].method)));
  const rows = timing && listing(["", "Runs", "Own", "Callees", "", "From"], instructionRows(focus, analysis, timing));
  return pane("code", element("div", "choice", choice, remark), timing && element("div", "graph", edgeDrawing(timing), rows));
}
