// The source, with the cycles and the criticality of each line.

/** @param {Analysis} analysis @param {number} file */
function costsInFile(analysis, file) {
  /** @type {Map<number, LineCost>} */
  const costs = new Map();
  for (const cost of analysis.lines) {
    const origin = report.origins[cost.origin];
    if (origin.file !== file) continue;
    const other = costs.get(origin.line) ?? { ...cost, cycles: 0 };
    const criticality = Math.max(other.criticality, cost.criticality);
    costs.set(origin.line, { origin: other.origin, cycles: other.cycles + cost.cycles, criticality });
  }
  return costs;
}

/** @param {Analysis} analysis @param {number} file */
function loopNotesInFile(analysis, file) {
  /** @type {Map<number, Set<string>>} */
  const notes = new Map();
  for (const loop of analysis.loops) {
    const origin = report.origins[loop.origin];
    if (origin.file !== file) continue;
    const limit = loop.time ? `loop time ≤ ${loop.time}` : `loop ≤ ${grouped(loop.limit)}`;
    const text = `${limit}, ${loop.from === "derived" ? "derived" : `stated at ${loop.from}`}`;
    notes.set(origin.line, (notes.get(origin.line) ?? new Set()).add(text));
  }
  return notes;
}

/** The files, the costliest first, each with its costliest line. @param {Analysis} analysis */
function filesByCost(analysis) {
  /** @type {Map<number, {file: number, origin: number, cycles: number}>} */
  const files = new Map();
  for (const { origin, cycles } of analysis.lines) {
    const { file } = report.origins[origin];
    const total = files.get(file) ?? { file, origin, cycles: 0 };
    total.cycles += cycles;
    files.set(file, total);
  }
  return [...files.values()].sort((a, b) => b.cycles - a.cycles);
}

/** @param {Focus} focus @param {(focus: Focus) => void} show */
function sourcePane({ analysis, origin }, show) {
  const { file, line: focusedLine } = report.origins[origin];
  const { name, text } = report.files[file];
  const costs = costsInFile(analysis, file);
  const loopNotes = loopNotesInFile(analysis, file);
  const texts = text?.replace(/\n$/, "").split("\n") ?? [];
  const lines = [...new Set([...texts.map((_, i) => i + 1), ...costs.keys()])].sort((a, b) => a - b);

  const rows = lines.map((line) => {
    const cost = costs.get(line);
    const notes = [...(loopNotes.get(line) ?? [])].map((loop) => element("span", "tag", loop));
    const cycles = element("td", "number", cost && cost.cycles > 0 && grouped(cost.cycles));
    if (cost?.cycles) cycles.style.setProperty("--heat", String(Math.sqrt(cost.cycles / analysis.lines[0].cycles)));
    const row = element(
      "tr",
      line === focusedLine ? "focused" : "",
      cycles,
      element("td", cost?.criticality === 100 ? "number critical" : "number dim", cost && `${cost.criticality}%`),
      element("td", "number dim", line > 0 && String(line)),
      element("td", "text", element("code", "", line > 0 ? texts[line - 1] : "(code without a line)"), ...notes),
    );
    if (cost) {
      row.classList.add("selectable");
      row.onclick = () => show({ analysis, origin: cost.origin });
    }
    return row;
  });

  const files = filesByCost(analysis);
  if (!files.some((other) => other.file === file)) files.push({ file, origin, cycles: 0 });
  const choices = files.map((other) => `${report.files[other.file].name}: ${grouped(other.cycles)} cycles`);
  const chosen = files.findIndex((other) => other.file === file);
  return pane(
    "source",
    picker("Source file", choices, chosen, (i) => show({ analysis, origin: files[i].origin })),
    text === undefined && note(`${name} is not on the source path.`),
    listing(["Cycles", "Criticality", "Line", ""], rows),
  );
}

/** @param {string} id @param {HTMLElement} choice @param {...Content} content */
function pane(id, choice, ...content) {
  const node = element("div", "pane", choice, element("div", "scroller", ...content));
  node.id = id;
  return node;
}

/** @param {string[]} titles @param {HTMLElement[]} rows */
function listing(titles, rows) {
  const headings = element("tr", "", ...titles.map((title) => element("th", "number", title)));
  const body = element("tbody", "");
  for (const row of rows) body.append(row);
  return element("table", "listing", element("thead", "", headings), body);
}
