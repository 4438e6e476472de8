// Which line and which bytecode a link leads to.

/** Choices that close the source and the bytecode. */
const noFocus = { line: undefined, in: undefined, at: undefined, version: undefined, box: undefined, decision: undefined };

/** @param {Place} place */
const lineName = ({ file, line }) => `${report.files[file].path}:${line}`;

/** Whether the instruction is of the line, or of a call that was inlined there. @param {number} origin @param {Place} place */
const isBelow = (origin, place) => chainOf(origin).some((link) => isAt(link, place));

/** A private method that was made static has two descriptors. @param {Analysis | undefined} analysis @param {string} name */
function timingNamed(analysis, name) {
  const namesakes = analysis?.timings.filter(({ method }) => plainName(method) === name.replace(/\(.*/, "")) ?? [];
  const isOverloaded = namesakes.length > 1 || (name.includes("(") && report.methods[namesakes[0]?.method]?.includes("("));
  return isOverloaded ? namesakes.find(({ method }) => report.methods[method] === name) : namesakes[0];
}

/** The method in which the line takes most. @param {Analysis | undefined} analysis @param {Place} place */
function timingOfLine(analysis, place) {
  /** @param {Timing} timing */
  const weight = ({ code, cycles }) => sum(report.codes[code].origins.map((origin, at) => (isBelow(origin, place) ? 1 + cycles[at] : 0)));
  const weights = analysis?.timings.map(weight) ?? [];
  const most = Math.max(0, ...weights);
  return most > 0 ? analysis?.timings[weights.indexOf(most)] : undefined;
}

/** Empty if the address names no line of this report. @returns {Focus | undefined} */
function chosenFocus() {
  const [, path, number] = view.get("line")?.match(/^(.*):(\d+)$/s) ?? [];
  const place = { file: report.files.findIndex((file) => file.path === path), line: Number(number) };
  if (place.file < 0) return undefined;
  const entry = chosenEntry();
  const analysis = (view.get("version") === "before" && entry?.before) || entry?.now;
  const host = view.get("in") ?? undefined;
  const timing = host ? timingNamed(analysis, host) : timingOfLine(analysis, place);
  return { ...place, analysis, host, timing, at: Number(view.get("at") ?? -1) };
}

/**
 * @param {Analysis | undefined} analysis
 * @param {number} origin
 * @param {number} [host] The method whose bytecode to show.
 * @param {number} [at] Its instruction.
 * @returns {Choices}
 */
function focusOn(analysis, origin, host, at) {
  const version = analysis && report.entries.some(({ before }) => before === analysis) ? "before" : undefined;
  return { ...noFocus, version, line: lineName(report.origins[origin]), in: host === undefined ? host : report.methods[host], at };
}

/** On the costliest line of a method. @param {Analysis} analysis @param {number} method */
function focusOnMethod(analysis, method, host = method) {
  const timing = timingNamed(analysis, report.methods[host]);
  const origins = timing ? report.codes[timing.code].origins : [];
  const isOfMethod = (/** @type {number} */ origin) => plainName(report.origins[origin].method) === plainName(method);
  const line = analysis.lines.find(
    (cost) => isOfMethod(cost.origin) && origins.some((origin) => isBelow(origin, report.origins[cost.origin])),
  );
  const origin = line?.origin ?? chainOf(origins[0] ?? -1)[0] ?? report.origins.findIndex((_, other) => isOfMethod(other));
  return origin < 0 ? {} : focusOn(analysis, origin, host);
}

/** The first instruction from that very copy of the line, or -1. @param {Timing} timing @param {number} origin */
function firstInstructionOf(timing, origin) {
  const wanted = chainOf(origin).map((link) => report.origins[link]);
  return report.codes[timing.code].origins.findIndex((other) => {
    const chain = chainOf(other);
    return chain.some((_, start) => wanted.every((place, i) => start + i < chain.length && isAt(chain[start + i], place)));
  });
}

/** The method may have been inlined since, or belong to another entry. @param {Decision} decision @returns {Choices} */
function focusOnDecision({ method, origin }) {
  const current = chosenEntry();
  for (const entry of current ? [current, ...entriesByUrgency] : []) {
    const own = timingNamed(entry.now, report.methods[method]);
    const later = own ?? entry.now?.timings.find((timing) => firstInstructionOf(timing, origin) >= 0);
    const timing = later ?? timingNamed(entry.before, report.methods[method]);
    if (!timing) continue;
    const at = firstInstructionOf(timing, origin);
    const focus = focusOn(later ? entry.now : entry.before, origin, timing.method, at < 0 ? undefined : at);
    return entry === current ? focus : { ...focus, entry: report.methods[entry.method], zoom: undefined };
  }
  return focusOn(undefined, origin, method);
}

/** Opens the source and the bytecode, and keeps what was clicked in sight. @param {HTMLElement} clicked @param {Choices} focus */
function openCode(clicked, focus) {
  clicked.focus({ preventScroll: true }); // Safari does not focus a button on a click.
  const top = clicked.getBoundingClientRect().top;
  go({ ...focus, section: clicked.closest("section")?.dataset.name });
  const successor = document.activeElement ?? clicked;
  scrollBy(0, successor.getBoundingClientRect().top - top);
  successor.scrollIntoView({ block: "nearest" });
}

/** @param {string} label @param {() => Choices} focus */
const codeLink = (label, focus, className = "link") => button(label, (node) => openCode(node, focus()), className);

/** @param {number} origin @param {() => Choices} focus */
const placeLink = (origin, focus) => codeLink(placeOf(origin), focus, "link place");
