// What the optimizer did and turned down.

/** @param {Decision} decision */
const describeDecision = ({ kind, subject, applied, reason }) =>
  prose(`${kind}${subject && ` (${subject})`} was ${applied ? "taken" : "not taken"}: ${reason}`);

/** @param {Optimization} optimization */
function kindsSection({ decisions, sizeBefore }) {
  const kinds = [...new Set(decisions.map((decision) => decision.kind))].map((kind) => {
    const all = decisions.filter((decision) => decision.kind === kind);
    const taken = all.filter((decision) => decision.applied);
    return { kind, all, taken, gain: sum(taken.map((d) => d.gain)), size: sum(taken.map((d) => d.size)) };
  });
  /** @type {Column<(typeof kinds)[number]>[]} */
  const columns = [
    { title: "Kind", value: (row) => row.kind },
    { title: "Candidates", value: (row) => row.all.length },
    { title: "Taken", value: (row) => row.taken.length },
    { title: "Estimated gain", value: (row) => row.gain },
    { title: "Bytes", value: (row) => row.size, cell: (row) => signed(row.size) },
  ];
  const fall = sum(report.entries.map(({ before, now }) => (before && now ? before.bound - now.bound : 0)));
  const explanation = note(
    "Each row adds up the decisions of one kind that were taken. A gain is the estimate at the moment of the decision, " +
      "and with several entries it is weighted by their urgency. What cleaning up and removing dead methods save is in no row. " +
      `So the columns, with ${counted(sum(kinds.map((row) => row.gain)), "cycle")} and ${signed(sum(kinds.map((row) => row.size)))} in bytes, ` +
      `differ from the result: ${fall ? `${counted(fall, "cycle")} less, and ` : ""}${signed(report.codeSize - sizeBefore)} in bytes.`,
  );
  const table = sortableTable("kinds", columns, kinds.sort((a, b) => b.gain - a.gain), { limit: Infinity });
  return section("kinds", "Decisions by kind", explanation, element("div", "slim", table));
}

function decisionFilter() {
  const words = element("input", "");
  words.type = "search";
  words.placeholder = words.ariaLabel = "Filter by place, method, kind or reason";
  words.oninput = () => adjust({ filter: words.value });
  const outcomes = ["", "yes", "no"];
  const outcome = picker("Outcome", ["All", "Taken", "Not taken"], 0, (i) => go({ taken: outcomes[i] }));
  const node = element("div", "filter", words, outcome);
  watch(node, ["filter", "taken"], () => {
    words.value = view.get("filter") ?? "";
    outcome.selectedIndex = Math.max(0, outcomes.indexOf(view.get("taken") ?? ""));
  });
  return node;
}

/** @param {Optimization} optimization */
function decisionsSection({ decisions }) {
  /** @param {Decision} decision */
  const link = (decision) =>
    placeLink(decision.origin, () => ({ ...focusOnDecision(decision), decision: decisions.indexOf(decision) }));
  /** @type {Column<Decision>[]} */
  const columns = [
    { title: "Place", value: (decision) => placeOf(decision.origin) || undefined, cell: link },
    { title: "In", value: (decision) => report.methods[decision.method], cell: (decision) => shortName(decision.method) },
    { title: "Kind", value: (decision) => decision.kind },
    { title: "Subject", value: (decision) => decision.subject },
    { title: "Taken", value: (decision) => (decision.applied ? "yes" : "no") },
    { title: "Gain", value: (decision) => decision.gain },
    { title: "Bytes", value: (decision) => decision.size, cell: (decision) => signed(decision.size) },
    { title: "Reason", value: (decision) => decision.reason, cell: (decision) => prose(decision.reason) },
  ];
  /** @param {Decision} decision */
  function filter(decision) {
    if (view.get("taken") === (decision.applied ? "no" : "yes")) return false;
    const text = columns.map((column) => column.value(decision)).join(" ").toLowerCase();
    return (view.get("filter") ?? "").toLowerCase().split(/\s+/).every((word) => text.includes(word));
  }
  const classOf = (/** @type {Decision} */ decision) => (decision === chosenDecision() ? "chosen" : "");
  const rows = [...decisions].sort((a, b) => b.gain - a.gain);
  const table = sortableTable("decisions", columns, rows, { limit: 25, filter, classOf, keys: ["filter", "taken", "decision"] });
  return section("decisions", "Decisions", ...(rows.length > 0 ? [decisionFilter(), table] : [note("There was no candidate.")]));
}
