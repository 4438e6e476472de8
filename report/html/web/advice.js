// The tables that say what would help.

/** @param {Analysis} analysis */
function lineTable(analysis) {
  /** @type {Column<LineCost>[]} */
  const columns = [
    { title: "Line", value: ({ origin }) => placeOf(origin), cell: ({ origin }) => placeLink(origin, () => focusOn(analysis, origin)) },
    { title: "Source", value: ({ origin }) => sourceAt(origin) || undefined, cell: ({ origin }) => element("code", "", sourceAt(origin)) },
    { title: "With callees", value: (cost) => cost.total },
    { title: "Share", value: (cost) => cost.total, cell: (cost) => share(cost.total, analysis.bound) },
    { title: "Own", value: (cost) => cost.cycles },
    { title: "Of that, cache load", value: (cost) => cost.load || undefined },
  ];
  const explanation = note(
    "A line's total has all that it calls, also the runtime's methods behind bytecodes such as a division. So totals overlap. " +
      "The first line of a method bears the method's load into the cache.",
  );
  const file = report.origins[analysis.ranking[0]?.origin]?.file;
  const hint = file !== undefined && report.files[file].text === undefined && missingSourceNote(file);
  return titled("The costliest lines of the application", explanation, hint, sortableTable("lines", columns, analysis.ranking, { limit: 10 }));
}

/** @param {Analysis} analysis */
function loopTable(analysis) {
  const loops = analysis.loops.filter((loop) => loop.cycles > 0);
  /** @param {Loop} loop */
  const link = ({ origin, method, header }) => placeLink(origin, () => focusOn(analysis, origin, method, header));
  /** @type {Column<Loop>[]} */
  const columns = [
    { title: "Loop", value: (loop) => placeOf(loop.origin), cell: link },
    { title: "In", value: (loop) => report.methods[loop.method], cell: (loop) => shortName(loop.method) },
    { title: "Iterations", value: (loop) => loop.iterations, cell: (loop) => loop.time && `for ${loop.time}` },
    { title: "Unrolled", value: (loop) => (loop.unrolled > 1 ? loop.unrolled : undefined), cell: (loop) => `${loop.unrolled} in one` },
    { title: "Bound from", value: (loop) => loop.from },
    { title: "Cycles", value: (loop) => loop.cycles },
    { title: "Share", value: (loop) => loop.cycles, cell: (loop) => share(loop.cycles, analysis.bound) },
    { title: "One less saves about", value: (loop) => (loop.time ? undefined : loop.oneIteration) },
  ];
  const explanation = note(
    "Iterations are the most runs of the body each time that the loop is entered, and the cycles are of all those times. " +
      "One less saves a mean iteration each time, or less if another path then becomes the worst. " +
      "A bound is derived, or stated in a source, a flow-fact file or the target's description.",
  );
  const content = loops.length > 0 ? [explanation, sortableTable("loops", columns, loops, { limit: 8 })] : [note("The worst-case path has no loop.")];
  return titled("The loops whose bounds weigh most", ...content);
}

/** @param {CacheVariant[]} caches @param {number} bound */
function cacheTable(caches, bound) {
  /** @type {Column<CacheVariant>[]} */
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
  return titled("Other sizes of the method cache", element("div", "slim", sortableTable("caches", columns, caches)));
}

/** @param {Analysis} analysis @param {CacheVariant[]} caches */
const adviceSection = (analysis, caches) =>
  section("advice", "What would help most", lineTable(analysis), loopTable(analysis), caches.length > 0 && cacheTable(caches, analysis.bound));

/** @param {Analysis} analysis */
function lockSection(analysis) {
  /** @type {Column<Analysis["locks"][number]>[]} */
  const columns = [
    {
      title: "Region",
      value: ({ origin, method }) => placeOf(origin) || shortName(method),
      cell: ({ origin, method }) => (origin < 0 ? undefined : placeLink(origin, () => focusOn(analysis, origin, method))),
    },
    { title: "Cycles", value: (lock) => lock.cycles },
  ];
  const locks = [...analysis.locks].sort((a, b) => b.cycles - a.cycles);
  return section("locks", "Time with the lock held", element("div", "slim", sortableTable("locks", columns, locks, { limit: 8 })));
}

/** @param {NonNullable<Entry["changes"]>} changes */
function changeSection([bound, ...causes]) {
  /** @type {Column<typeof bound>[]} */
  const columns = [
    { title: "Cause", value: (row) => row.name },
    { title: "Baseline", value: (row) => row.before },
    { title: "Now", value: (row) => row.after },
    { title: "Change", value: (row) => row.after - row.before, cell: (row) => signed(row.after - row.before) },
  ];
  const summary = `The bound was ${grouped(bound.before)} and is ${grouped(bound.after)} (${change(bound.before, bound.after)}).`;
  return section("changes", "Against the baseline", note(summary), causes.length > 0 && sortableTable("changes", columns, causes));
}
