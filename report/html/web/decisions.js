// What the optimizer did: its decisions, and the bound that each code size bought.

/** Round values from `low` to `high`, for an axis. @param {number} low @param {number} high */
function ticksBetween(low, high) {
  const magnitude = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = Math.max(1, magnitude * ([1, 2, 5].find((factor) => (high - low) / magnitude / factor <= 6) ?? 10));
  const ticks = [];
  for (let tick = Math.ceil(low / step) * step; tick <= high; tick += step) ticks.push(tick);
  return ticks;
}

/** @param {Optimization} optimization @param {Entry} entry */
function curveDrawing(optimization, entry) {
  const [width, height, left, bottom] = [620, 250, 76, 40];
  const index = report.entries.indexOf(entry);
  const points = optimization.curve.map(({ size, bounds }) => ({ size, bound: bounds[index] }));
  const sizes = [optimization.sizeLimit, ...points.map((point) => point.size)];
  const padding = Math.max(8, (Math.max(...sizes) - Math.min(...sizes)) / 15);
  const [smallest, largest] = [Math.min(...sizes) - padding, Math.max(...sizes) + padding];
  const highest = 1.12 * Math.max(entry.deadline ?? 1, ...points.map((point) => point.bound));
  /** @param {number} size */
  const x = (size) => left + ((width - left - 10) * (size - smallest)) / (largest - smallest);
  /** @param {number} bound */
  const y = (bound) => (height - bottom) * (1 - bound / highest);
  /** @param {number} atX @param {number} atY @param {string} anchor @param {string} text */
  const label = (atX, atY, anchor, text) => shape("text", { x: atX, y: atY, "text-anchor": anchor }, text);

  const drawing = shape("svg", { viewBox: `0 0 ${width} ${height}`, class: "curve", role: "img" });
  for (const tick of ticksBetween(0, highest)) {
    drawing.append(shape("path", { d: `M${left} ${y(tick)}H${width}`, class: "grid" }));
    drawing.append(label(left - 6, y(tick) + 4, "end", grouped(tick)));
  }
  for (const tick of ticksBetween(smallest, largest)) drawing.append(label(x(tick), y(0) + 16, "middle", grouped(tick)));
  drawing.append(
    label((left + width) / 2, height - 4, "middle", "code size in bytes"),
    shape("path", { d: `M${x(optimization.sizeLimit)} 0V${y(0)}`, class: "limit" }),
    label(x(optimization.sizeLimit) - 5, 12, "end", "size limit"),
    shape("polyline", { points: points.map((point) => `${x(point.size)},${y(point.bound)}`).join(" ") }),
  );
  if (entry.deadline) {
    drawing.append(shape("path", { d: `M${left} ${y(entry.deadline)}H${width}`, class: "limit" }));
    drawing.append(label(left + 4, y(entry.deadline) - 4, "start", "deadline"));
  }
  points.forEach(({ size, bound }, i) => {
    const title = shape("title", {}, `${grouped(bound)} cycles at ${grouped(size)} bytes`);
    const end = i === points.length - 1 ? "after" : i === 0 ? "before" : "";
    drawing.append(shape("circle", { cx: x(size), cy: y(bound), r: end ? 4.5 : 2.5 }, title));
    if (end) drawing.append(label(x(size) + 6, y(bound) - 7, "start", end));
  });
  return drawing;
}

/** @param {Decision[]} decisions */
function kindTable(decisions) {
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
  return sortableTable(columns, kinds.sort((a, b) => b.gain - a.gain));
}

/** @param {Decision[]} decisions @param {PlaceLink} link */
function decisionTable(decisions, link) {
  /** @type {Column<Decision>[]} */
  const columns = [
    { title: "Place", value: (decision) => placeOf(decision.origin), cell: (decision) => link(decision.origin) },
    { title: "In", value: (decision) => report.methods[decision.method], cell: (decision) => shortName(decision.method) },
    { title: "Kind", value: (decision) => decision.kind },
    { title: "Subject", value: (decision) => decision.subject },
    { title: "Taken", value: (decision) => (decision.applied ? "yes" : "no") },
    { title: "Gain", value: (decision) => decision.gain },
    { title: "Bytes", value: (decision) => decision.size, cell: (decision) => signed(decision.size) },
    { title: "Reason", value: (decision) => decision.reason },
  ];
  const filter = element("input", "");
  filter.type = "search";
  filter.placeholder = filter.ariaLabel = "Filter the decisions";
  const holder = element("div", "");
  const fill = () => {
    const wanted = filter.value.toLowerCase();
    const rows = decisions.filter((row) => columns.some((column) => `${column.value(row)}`.toLowerCase().includes(wanted)));
    holder.replaceChildren(sortableTable(columns, rows.sort((a, b) => b.gain - a.gain), 25));
  };
  filter.oninput = fill;
  fill();
  return element("div", "", filter, holder);
}
