// The source, with the cycles, the loops and the decisions of each line.

/** The lines of a file. A lambda may share one with its host, whose total then has both. @param {Analysis | undefined} analysis @param {number} file */
function costsInFile(analysis, file) {
  /** @type {Map<number, LineCost>} */
  const costs = new Map();
  for (const cost of analysis?.lines ?? []) {
    const origin = report.origins[cost.origin];
    if (origin.file !== file) continue;
    const other = costs.get(origin.line) ?? { ...cost, cycles: 0, load: 0 };
    const cycles = other.cycles + cost.cycles;
    costs.set(origin.line, {
      origin: other.origin,
      cycles,
      load: other.load + cost.load,
      total: Math.max(other.total, cost.total, cycles),
      criticality: Math.max(other.criticality, cost.criticality),
    });
  }
  return costs;
}

/** @param {Loop} loop */
function describeLoop({ time, iterations, unrolled, from }) {
  const limit = time ? `loop time ≤ ${time}` : `up to ${counted(iterations, "iteration")}`;
  return `${limit}, ${from === "derived" ? from : `stated at ${from}`}${unrolled > 1 ? `, unrolled ${unrolled} in one` : ""}`;
}

/** What there is to say of each line. @param {Analysis | undefined} analysis @param {number} file */
function tagsInFile(analysis, file) {
  /** @type {Map<number, Set<string>>} */
  const tags = new Map();
  /** @param {number} origin @param {string} text */
  function add(origin, text) {
    const place = report.origins[origin];
    if (place?.file === file) tags.set(place.line, (tags.get(place.line) ?? new Set()).add(text));
  }
  for (const loop of analysis?.loops ?? []) add(loop.origin, describeLoop(loop));
  for (const { origin, load } of analysis?.lines ?? []) {
    if (load > 0) add(origin, `with the method's cache load, ${grouped(load)}`);
  }
  for (const { origin, kind, subject, applied } of report.optimization?.decisions ?? []) {
    if (applied && view.get("version") !== "before") add(origin, kind === "unroll" && subject === "the whole loop" ? "unrolled wholly" : kind);
  }
  return tags;
}

/** The files, the costliest first, each with its costliest line. @param {Analysis | undefined} analysis */
function filesByCost(analysis) {
  /** @type {Map<number, {file: number, origin: number, cycles: number}>} */
  const files = new Map();
  for (const { origin, cycles } of analysis?.lines ?? []) {
    const { file } = report.origins[origin];
    const total = files.get(file) ?? { file, origin, cycles: 0 };
    total.cycles += cycles;
    files.set(file, total);
  }
  return [...files.values()].sort((a, b) => b.cycles - a.cycles);
}

/** @param {Focus} focus */
function filePicker({ analysis, file }) {
  const files = filesByCost(analysis);
  const choices = files.map((other) => `${fileNames[other.file]}: ${counted(other.cycles, "cycle")}`);
  const position = files.findIndex((other) => other.file === file);
  const chosen = position >= 0 ? position : choices.push(fileNames[file]) - 1;
  return picker("Source file", choices, chosen, (i) => go(focusOn(analysis, files[i].origin)));
}

/** @param {number} file */
function missingSourceNote(file) {
  const { name, path, lacksLines } = report.files[file];
  if (lacksLines) return note(`${name} has no line numbers. Compile it with \`javac -g\`.`);
  if (report.hasSourcePath) return note(`${path} is in no folder of \`--source-path\`.`);
  return note(`To see the text of ${name} here, give \`jopt ${report.command}\` its folder with \`--source-path\`.`);
}

/** @param {Focus} focus */
function sourcePane(focus) {
  const { analysis, file } = focus;
  const costs = costsInFile(analysis, file);
  const tags = tagsInFile(analysis, file);
  const texts = linesOfFile(file);
  const lines = [...new Set([...texts.map((_, i) => i + 1), ...costs.keys(), focus.line])].sort((a, b) => a - b);

  const rows = lines.map((line) => {
    const cost = costs.get(line);
    const total = numberCell(cost?.total);
    if (cost && analysis) total.style.setProperty("--heat", String(Math.sqrt(cost.total / analysis.bound)));
    const text = element("code", "", line > 0 ? texts[line - 1] : "(code without a line)");
    const row = element(
      "tr",
      line === focus.line ? "focused" : "",
      total,
      numberCell(cost?.cycles),
      element("td", cost?.criticality === 100 ? "number critical" : "number dim", cost && `${cost.criticality}%`),
      element("td", "number dim", line > 0 && String(line)),
      element("td", "text", text),
      element("td", "tags", ...[...(tags.get(line) ?? [])].map(tag)),
    );
    if (cost) makeSelectable(row, `line ${line}`, () => focusOn(analysis, cost.origin));
    return row;
  });

  const table = listing(["With callees", "Own", "Criticality", "Line", "", ""], rows);
  return pane("source", filePicker(focus), report.files[file].text === undefined && missingSourceNote(file), table);
}
