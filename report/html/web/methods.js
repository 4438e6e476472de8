// The cycles of each method, on the worst-case path and in a run.

/** The calls and the own cycles of each method in a tree. @param {PathNode} root */
function totalsByMethod(root) {
  /** @type {Map<number, MethodTotal>} */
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

/** @param {Analysis | undefined} analysis @returns {Column<{method: number}>} */
const methodColumn = (analysis) => ({
  title: "Method",
  value: ({ method }) => report.methods[method],
  cell: ({ method }) => analysis && codeLink(report.methods[method], () => focusOnMethod(analysis, method)),
});

/** @param {Analysis} analysis */
function methodsSection(analysis) {
  const rows = analysis.timings.filter((row) => sum(row.self) > 0).sort((a, b) => sum(b.self) - sum(a.self));
  /** @type {Column<Timing>[]} */
  const columns = [
    methodColumn(analysis),
    { title: "Calls", value: (row) => row.calls },
    { title: "Execution", value: (row) => row.self[0] },
    { title: "Invokes and returns", value: (row) => row.self[1] },
    { title: "Cache loads", value: (row) => row.self[2] },
    { title: "Own cycles", value: (row) => sum(row.self) },
    {
      title: "Share",
      value: (row) => sum(row.self),
      cell: (row) => element("span", "share", share(sum(row.self), analysis.bound), splitBar(row.self, sum(rows[0].self))),
    },
  ];
  const slack = analysis.slack ? `, but for ${counted(analysis.slack, "cycle")} of analysis slack that no single path accounts for` : "";
  const explanation = note(
    "A method's own cycles are the sum of three kinds: executing its bytecodes, the invokes that it makes with its own return, " +
      `and loading it into the method cache. They leave out its callees, include the code inlined into it, and add up to the bound${slack}.`,
  );
  return section("methods", "Methods", explanation, sortableTable("methods", columns, rows, { limit: 10 }));
}

/** @param {PathNode} observed @param {Analysis | undefined} analysis That of the code which ran. */
function observedSection(observed, analysis) {
  const seen = totalsByMethod(observed);
  const timings = new Map(analysis?.timings.map((timing) => [timing.method, timing]));
  const rows = [...new Set([...seen.keys(), ...timings.keys()])].map((method) => {
    const [run, timing] = [seen.get(method), timings.get(method)];
    const reload = method === observed.method ? (analysis?.callerReload ?? 0) : 0;
    return {
      method,
      worstCalls: analysis && (timing?.calls ?? 0),
      worst: analysis && sum(timing?.self ?? []) + reload,
      meanCalls: (run?.calls ?? 0) / observed.calls,
      mean: sum(run?.self ?? []) / observed.calls,
    };
  });
  /** @type {Column<(typeof rows)[number]>[]} */
  const columns = [
    methodColumn(analysis),
    { title: "Calls on the worst path", value: (row) => row.worstCalls },
    { title: "Mean calls", value: (row) => row.meanCalls },
    { title: "Cycles on the worst path", value: (row) => row.worst },
    { title: "Mean cycles", value: (row) => row.mean, cell: (row) => grouped(Math.round(row.mean)) },
    {
      title: "Worst over mean",
      value: ({ worst, mean }) => (worst && mean ? worst / mean : undefined),
      cell: ({ worst = 0, mean }) => (worst / mean).toFixed(2),
    },
  ];
  const explanation = note(
    "Own cycles, for one call of the entry. Those of the entry itself include the reload of its caller." +
      (analysis ? " The worst-case path is only one path, so a method that it avoids can take more in a run." : ""),
  );
  const shown = rows.filter((row) => row.worst || row.mean).sort((a, b) => (b.worst ?? 0) + b.mean - (a.worst ?? 0) - a.mean);
  return section("observed", analysis ? "Bound and run" : "Methods", explanation, sortableTable("observed", columns, shown, { limit: 15 }));
}
