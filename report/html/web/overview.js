// The figures that a reader wants first: those of all entries, and the cards of one.

/** @param {string} label @param {string} value @param {string} detail */
function card(label, value, detail, mood = "") {
  return element("div", `card ${mood}`, element("span", "", label), element("strong", "", value), element("span", "", detail));
}

/** @param {Deadline} deadline */
const verdictOn = ({ isMet, marginTime }) => `${isMet ? "met" : "missed"} by ${marginTime}`;

/** @param {Entry} entry */
const meanOf = ({ observed }) => (observed?.calls ? Math.round(sum(observed.total) / observed.calls) : undefined);

/** A bound leaves out interrupts and the reload of the caller, so the longest call does here too. @param {Entry} entry */
const tightnessOf = ({ now, longestCall }) => now && longestCall && now.bound / longestCall.ownCycles;

/** @param {Deadline} deadline */
function deadlineCard(deadline) {
  const { cycles, time, margin, reload, collection, isMet } = deadline;
  const extras = [reload && `${grouped(reload)} to reload the caller`, collection && `${grouped(collection)} for a garbage collection`];
  const counting = extras.some(Boolean) ? `, counting ${extras.filter(Boolean).join(" and ")}` : "";
  return card(`Deadline ${time}`, verdictOn(deadline), `${counted(margin, "cycle")}, ${share(margin, cycles)}${counting}`, isMet ? "good" : "bad");
}

/** @param {Entry} entry */
function entryCards(entry) {
  const { now, before, deadline, observed, longestCall } = entry;
  const [mean, tightness] = [meanOf(entry), tightnessOf(entry)];
  const isRecursive = observed && totalsByMethod(observed).get(entry.method)?.calls !== observed.calls;
  const calls = counted(observed?.calls ?? 0, isRecursive ? "outermost call" : "call");
  return [
    now && card("Bound", `${now.boundText} ${now.bound === 1 ? "cycle" : "cycles"}`, `${now.time} at ${report.clockHertz / 1e6} MHz`),
    now && before && card("Change", change(before.bound, now.bound), `from ${before.boundText} cycles`, now.bound > before.bound ? "bad" : "good"),
    deadline && deadlineCard(deadline),
    observed && mean === undefined && card("Observed", "no call", ""),
    longestCall && card("Observed maximum", counted(longestCall.cycles, "cycle"), `mean ${grouped(mean ?? 0)} in ${calls}`),
    !longestCall && mean !== undefined && card(`Observed mean${before ? ", before" : ""}`, counted(mean, "cycle"), `in ${calls}`),
    longestCall &&
      tightness !== undefined &&
      card("Bound over observed", tightness.toFixed(2), `${grouped(longestCall.ownCycles)} without interrupts and the caller's reload`),
    now && card("Stack", counted(now.stackWords, "word"), `of ${grouped(report.stackWords)}`, now.stackWords > report.stackWords ? "bad" : ""),
  ];
}

function programCards() {
  const { optimization, codeSize } = report;
  const sizes = optimization ? `from ${grouped(optimization.sizeBefore)}, limit ${grouped(optimization.sizeLimit)}` : "";
  const size = card("Code size", counted(codeSize, "byte"), sizes);
  if (!optimization?.checked) return [size];
  const { proved, tested, unchecked, differing } = optimization.checked;
  const others = `${grouped(tested)} tested, ${grouped(unchecked)} unchecked, ${grouped(differing)} differing`;
  return [size, card("Changed methods", `${grouped(proved)} proved`, others, differing > 0 ? "bad" : "")];
}

function entriesSection() {
  /** @param {Entry} entry */
  const choose = ({ method }) => button(report.methods[method], () => go({ ...noFocus, entry: report.methods[method], zoom: undefined }));
  /** @param {Entry} entry */
  const marginOf = ({ deadline }) => deadline && (deadline.isMet ? deadline.margin : -deadline.margin);
  /** @type {Column<Entry>[]} */
  const columns = [
    { title: "Entry", value: ({ method }) => report.methods[method], cell: choose },
    { title: "Before", value: ({ before }) => before?.bound, cell: ({ before }) => before?.boundText },
    { title: "Bound", value: ({ now }) => now?.bound, cell: ({ now }) => now?.boundText },
    { title: "Time", value: ({ now }) => now?.bound, cell: ({ now }) => now?.time },
    { title: "Deadline", value: ({ deadline }) => deadline?.cycles, cell: ({ deadline }) => deadline?.time },
    { title: "Margin in cycles", value: marginOf },
    {
      title: "Verdict",
      value: marginOf,
      cell: ({ deadline }) => deadline && element("span", deadline.isMet ? "good" : "bad", element("strong", "", verdictOn(deadline))),
    },
    { title: "Calls", value: ({ observed }) => observed?.calls },
    { title: "Observed mean", value: meanOf },
    { title: "Observed maximum", value: ({ longestCall }) => longestCall?.cycles },
    { title: "Bound over observed", value: tightnessOf, cell: (entry) => tightnessOf(entry)?.toFixed(2) },
  ];
  const classOf = (/** @type {Entry} */ entry) => (entry === chosenEntry() ? "chosen" : "");
  const table = sortableTable("entries", columns, entriesByUrgency, { limit: Infinity, classOf, keys: ["entry"] });
  return section("entries", "Entries", table, element("div", "cards", ...programCards()));
}

function headline() {
  const { entries } = report;
  if (entries.length < 2) return entries.length === 1 ? report.methods[entries[0].method] : "The whole program";
  const misses = entries.filter(({ deadline }) => deadline && !deadline.isMet).length;
  if (misses > 0) return `${misses} of ${entries.length} entries ${misses === 1 ? "misses its deadline" : "miss their deadlines"}`;
  return `${entries.length} entries${entries.some(({ deadline }) => deadline) ? ", and no deadline is missed" : ""}`;
}
