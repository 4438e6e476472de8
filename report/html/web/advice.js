// The tables that say where the cycles go and what would help.

/** @typedef {(origin: number) => Content} PlaceLink */

/** The calls and the own cycles of each method in a tree. @param {PathNode} root */
function totalsByMethod(root) {
  /** @type {Map<number, {method: number, calls: number, self: Split}>} */
  const totals = new Map();
  for (const pending = [root]; pending.length > 0; ) {
    const call = /** @type {PathNode} */ (pending.pop());
    const total = totals.get(call.method) ?? { method: call.method, calls: 0, self: [0, 0, 0] };
    total.calls += call.calls;
    call.self.forEach((cycles, kind) => (total.self[kind] += cycles));
    totals.set(call.method, total);
    pending.push(...call.children);
  }
  return totals;
}

/** @param {Entry} entry @param {Analysis | undefined} analysis @param {(method: number) => void} onSelect */
function methodTable(entry, analysis, onSelect) {
  const observed = entry.observed && totalsByMethod(entry.observed);
  const methods = analysis?.timings ?? [...(observed?.values() ?? [])];
  const rows = methods.filter((row) => sum(row.self) > 0).sort((a, b) => sum(b.self) - sum(a.self));
  const whole = sum(rows.map((row) => sum(row.self))) + (analysis?.slack ?? 0);
  /** @type {Column<(typeof rows)[number]>[]} */
  const columns = [
    {
      title: "Method",
      value: (row) => report.methods[row.method],
      cell: (row) => (analysis ? button(report.methods[row.method], () => onSelect(row.method)) : report.methods[row.method]),
    },
    { title: "Times called", value: (row) => row.calls },
    { title: "Execution", value: (row) => row.self[0] },
    { title: "Calls", value: (row) => row.self[1] },
    { title: "Cache misses", value: (row) => row.self[2] },
    { title: "Own cycles", value: (row) => sum(row.self) },
    {
      title: "Share",
      value: (row) => sum(row.self),
      cell: (row) => element("span", "share", share(sum(row.self), whole), splitBar(row.self, sum(rows[0].self))),
    },
  ];
  if (!analysis) columns.splice(3, 1); // A run counts invokes and returns as execution.
  if (analysis && observed) {
    const runs = entry.observed?.calls || 1;
    columns.push({ title: "Observed mean", value: (row) => Math.round(sum(observed.get(row.method)?.self ?? []) / runs) });
  }
  const slack = analysis?.slack ? `Analysis slack adds ${grouped(analysis.slack)} cycles that no single path accounts for.` : "";
  return element("div", "", sortableTable(columns, rows, 10), slack && note(slack));
}

/** @param {Analysis} analysis @param {PlaceLink} link */
function lineTable(analysis, link) {
  /** @param {LineCost} cost */
  const textOf = (cost) => {
    const { file, line } = report.origins[cost.origin];
    return report.files[file].text?.split("\n")[line - 1]?.trim() ?? "";
  };
  /** @type {Column<LineCost>[]} */
  const columns = [
    { title: "Line", value: (cost) => placeOf(cost.origin), cell: (cost) => link(cost.origin) },
    { title: "Source", value: textOf, cell: (cost) => element("code", "", textOf(cost)) },
    { title: "Cycles", value: (cost) => cost.cycles },
    { title: "Share", value: (cost) => cost.cycles, cell: (cost) => share(cost.cycles, analysis.bound) },
  ];
  return sortableTable(columns, analysis.lines.filter((cost) => cost.cycles > 0), 5);
}

/** @param {Analysis} analysis @param {PlaceLink} link */
function loopTable(analysis, link) {
  const loops = analysis.loops.filter((loop) => loop.cycles > 0);
  if (loops.length === 0) return note("The worst-case path has no loop.");
  /** @type {Column<Loop>[]} */
  const columns = [
    { title: "Loop", value: (loop) => placeOf(loop.origin), cell: (loop) => link(loop.origin) },
    { title: "In", value: (loop) => report.methods[loop.method], cell: (loop) => shortName(loop.method) },
    { title: "Bound", value: (loop) => loop.time ?? loop.limit },
    { title: "From", value: (loop) => loop.from },
    { title: "Cycles", value: (loop) => loop.cycles },
    { title: "Share", value: (loop) => loop.cycles, cell: (loop) => share(loop.cycles, analysis.bound) },
    { title: "One less saves about", value: (loop) => (loop.time ? 0 : Math.round(loop.cycles / Math.max(loop.limit, 1))) },
  ];
  return sortableTable(columns, loops, 8);
}

/** @param {NonNullable<Entry["caches"]>} caches @param {number} bound */
function cacheTable(caches, bound) {
  /** @type {Column<(typeof caches)[number]>[]} */
  const columns = [
    { title: "Bytes", value: (cache) => cache.bytes },
    { title: "Blocks", value: (cache) => cache.blocks },
    { title: "Bound", value: (cache) => cache.bound },
    {
      title: "Change",
      value: (cache) => cache.bound,
      cell: (cache) => (cache.bytes === report.cacheBytes ? "this target" : change(bound, cache.bound)),
    },
  ];
  return sortableTable(columns, caches);
}

/** @param {Analysis} analysis @param {PlaceLink} link */
function lockTable(analysis, link) {
  /** @type {Column<Analysis["locks"][number]>[]} */
  const columns = [
    { title: "Region", value: (lock) => placeOf(lock.origin), cell: (lock) => link(lock.origin) },
    { title: "Cycles", value: (lock) => lock.cycles },
  ];
  return sortableTable(columns, [...analysis.locks].sort((a, b) => b.cycles - a.cycles), 8);
}

/** @param {NonNullable<Entry["changes"]>} changes */
function changeTable([bound, ...causes]) {
  /** @type {Column<typeof bound>[]} */
  const columns = [
    { title: "Cause", value: (row) => row.name },
    { title: "Baseline", value: (row) => row.before },
    { title: "Now", value: (row) => row.after },
    { title: "Change", value: (row) => row.after - row.before, cell: (row) => signed(row.after - row.before) },
  ];
  const summary = `The bound was ${grouped(bound.before)} and is ${grouped(bound.after)} (${change(bound.before, bound.after)}).`;
  return element("div", "", note(summary), causes.length > 0 && sortableTable(columns, causes));
}
