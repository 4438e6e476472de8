// Puts the page together for one entry.

/** @param {string} label @param {string} value @param {string} detail */
function card(label, value, detail, mood = "") {
  return element("div", `card ${mood}`, element("span", "", label), element("strong", "", value), element("span", "", detail));
}

/** @param {Entry | undefined} entry */
function cardsOf(entry) {
  const { now, before, deadline, observed, observedMax } = entry ?? {};
  const { optimization, codeSize } = report;
  const cards = element("div", "cards");
  if (now) cards.append(card("Bound", `${now.boundText} cycles`, `${now.time} at ${report.clockHertz / 1e6} MHz`));
  if (now && before) {
    const mood = now.bound > before.bound ? "bad" : "good";
    cards.append(card("Change", change(before.bound, now.bound), `from ${before.boundText} cycles`, mood));
  }
  if (now && deadline) {
    const taken = now.bound + now.reload;
    const isMet = taken <= deadline;
    const margin = `${isMet ? "met" : "missed"} by ${share(Math.abs(deadline - taken), deadline)}`;
    const reload = now.reload ? `, of which ${grouped(now.reload)} reload the caller` : "";
    cards.append(card("Deadline", margin, `${grouped(deadline)} cycles${reload}`, isMet ? "good" : "bad"));
  }
  if (observed) {
    const mean = Math.round(sum(observed.total) / (observed.calls || 1));
    const calls = `${grouped(observed.calls)} ${observed.calls === 1 ? "call" : "calls"}`;
    const label = `Observed ${observedMax ? "maximum" : "mean"}${before ? ", before" : ""}`;
    cards.append(card(label, `${grouped(observedMax ?? mean)} cycles`, observedMax ? `mean ${grouped(mean)} in ${calls}` : `in ${calls}`));
  }
  const sizes = optimization ? `from ${grouped(optimization.sizeBefore)}, limit ${grouped(optimization.sizeLimit)}` : "";
  cards.append(card("Code size", `${grouped(codeSize)} bytes`, sizes));
  if (optimization?.checked) {
    const { proved, tested, unchecked, differing } = optimization.checked;
    const others = `${grouped(tested)} tested, ${grouped(unchecked)} unchecked, ${grouped(differing)} differing`;
    cards.append(card("Changed methods", `${grouped(proved)} proved`, others, differing > 0 ? "bad" : ""));
  }
  if (now) {
    const mood = now.stackWords > report.stackWords ? "bad" : "";
    cards.append(card("Stack", `${grouped(now.stackWords)} words`, `of ${grouped(report.stackWords)}`, mood));
  }
  return cards;
}

/** @param {Entry} entry @param {(focus: Focus) => void} jumpTo */
function flameSection({ now, before, observed }, jumpTo) {
  const details = element("p", "details", "Point at a box for its cycles. Click it for its source, or with Shift to zoom.");
  const legend = element("p", "legend", ...splitNames.map((name, kind) => element("span", "", element("i", `kind${kind}`), name)));
  const node = section("path", now ? "Worst-case path" : "Observed calls", legend);
  for (const analysis of [before, now]) {
    if (!analysis) continue;
    const title = `${analysis === before ? "Before" : "After"}: ${analysis.boundText} cycles`;
    if (before) node.append(element("h3", "", title, analysis === now && element("span", "dim", " (inlined code is dashed)")));
    /** @param {Frame} frame */
    const onSelect = (frame) => jumpTo(focusOnMethod(analysis, frame.method, frame.host));
    node.append(flameGraph(frameOf(analysis.path, analysis), analysis.slack, details, onSelect));
  }
  if (observed) {
    if (now) node.append(element("h3", "", "Observed, over all calls"));
    const onSelect = (/** @type {Frame} */ frame) => now && jumpTo(focusOnMethod(before ?? now, frame.method));
    node.append(flameGraph(frameOf(observed), 0, details, onSelect));
  }
  node.append(details);
  return node;
}

/** @param {string} title @param {Content} content */
const titled = (title, content) => element("div", "", element("h3", "", title), content);

/** The source beside the bytecode, and the function that moves them. @param {Entry} entry @param {Analysis} now */
function codeSection({ before }, now) {
  const panes = element("div", "panes");
  const versions = element("div", "versions");
  const node = section(
    "listings",
    "Source and bytecode",
    note(
      "A line's cycles leave out its callees and count its inlined copies. Its criticality is the longest path " +
        "through it, as a share of the bound. The worst-case path is red.",
    ),
    versions,
    panes,
  );

  /** @param {Focus} focus @param {string} [resting] The pane that was clicked, which stays where it is. */
  function show(focus, resting) {
    const old = resting && panes.querySelector(`#${resting}`);
    const offset = old && old.querySelector(".scroller")?.scrollTop;
    panes.replaceChildren(sourcePane(focus, (next) => show(next, "source")), codePane(focus, (next) => show(next, "code")));
    for (const fresh of panes.children) {
      const scroller = /** @type {HTMLElement} */ (fresh.querySelector(".scroller"));
      const shown = fresh.querySelector("option:checked")?.textContent;
      if (old && fresh.id === resting && old.getAttribute("data-shown") === shown) scroller.scrollTop = offset || 0;
      else centre(scroller, scroller.querySelector(".focused"));
      fresh.setAttribute("data-shown", shown ?? "");
    }
    if (!before) return;
    /** @param {string} label @param {Analysis} analysis */
    const tab = (label, analysis) =>
      button(label, () => show({ analysis, origin: focus.origin }), analysis === focus.analysis ? "tab chosen" : "tab");
    versions.replaceChildren(tab("Before", before), tab("After", now));
  }

  return { node, show };
}

/** @param {Entry | undefined} entry */
function showEntry(entry) {
  const now = entry?.now;
  const code = entry && now && codeSection(entry, now);
  /** @param {Focus} focus */
  const jumpTo = (focus) => {
    code?.show(focus);
    code?.node.scrollIntoView({ block: "nearest" });
  };
  /** @type {PlaceLink} */
  const link = (origin) => (now && origin >= 0 ? button(placeOf(origin), () => jumpTo({ analysis: now, origin })) : placeOf(origin));

  const names = report.entries.map((other) => report.methods[other.method]);
  const name = entry ? report.methods[entry.method] : "The whole program";
  document.title = `${name} · jopt ${report.command}`;
  const choice = entry && names.length > 1 && picker("Entry", names, report.entries.indexOf(entry), (i) => showEntry(report.entries[i]));
  const header = element("header", "", element("h1", "", choice || name), note(`jopt ${report.command} for ${report.target}`));
  const main = element("main", "", header, cardsOf(entry), entry && flameSection(entry, jumpTo), code?.node);

  if (entry) {
    const onSelect = (/** @type {number} */ method) => now && jumpTo(focusOnMethod(now, method));
    main.append(section("methods", "Methods", methodTable(entry, now, onSelect)));
  }
  if (entry && now) {
    const caches = entry.caches?.length ? titled("Other sizes of the method cache", cacheTable(entry.caches, now.bound)) : undefined;
    const loops = titled("The loops whose bounds weigh most", loopTable(now, link));
    const lines = titled("The costliest lines", lineTable(now, link));
    main.append(section("advice", "What would help most", lines, element("div", "pair", loops, caches)));
    if (now.locks.length > 0) main.append(section("locks", "Time with the lock held", lockTable(now, link)));
    if (entry.changes) main.append(section("changes", "Against the baseline", changeTable(entry.changes)));
  }
  const { optimization } = report;
  if (optimization) {
    const curve = entry && now && titled("Bound in cycles against code size", curveDrawing(optimization, entry));
    const kinds = titled("By kind", kindTable(optimization.decisions));
    main.append(section("optimization", "What the bytes bought", element("div", "pair", curve, kinds)));
    main.append(section("decisions", "Decisions", decisionTable(optimization.decisions, link)));
  }
  if (now) {
    const items = now.assumptions.map((assumption) => element("li", "", assumption));
    main.append(section("assumptions", "Assumptions", element("ul", "", ...items)));
  }

  document.querySelector("main")?.remove();
  document.body.append(main);
  if (now) code?.show({ analysis: now, origin: now.lines[0].origin });
}

showEntry(report.entries[0]);
