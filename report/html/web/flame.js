// A tree of calls as a flame graph that hangs from its root.

/** Narrower boxes, as a share of the graph, show only once their parent is zoomed. */
const narrowestFrame = 0.001;
/** In milliseconds. */
const doubleClickTime = 250;

/**
 * Inlined code gets frames of its own where the cycles of the method's instructions are all this call's.
 * @param {PathNode} call
 * @param {Analysis | undefined} analysis
 * @param {number | undefined} caller The method whose code has the call.
 * @returns {Frame}
 */
function frameOf(call, analysis, caller) {
  const { method, site } = call;
  /** @type {Frame} */
  const frame = { method, site, caller, host: method, cycles: sum(call.total), children: [], call };
  const timing = analysis?.timings.find((other) => other.method === method && other.calls === call.calls);

  /** Charges the inlined frames down to an origin, and gives the innermost. @param {number} origin @param {number} cycles */
  function descend(origin, cycles) {
    let parent = frame;
    for (const link of timing ? chainOf(origin).slice(1) : []) {
      const { method: callee, caller: at } = report.origins[link];
      let inlined = parent.children.find((child) => !child.call && child.method === callee && child.site === at);
      if (!inlined) parent.children.push((inlined = { method: callee, site: at, caller: method, host: method, cycles: 0, children: [] }));
      inlined.cycles += cycles;
      parent = inlined;
    }
    return parent;
  }

  timing?.cycles.forEach((cycles, at) => {
    const own = at === 0 && analysis ? cycles - arrivalCycles(analysis, timing) : cycles;
    if (own > 0) descend(report.codes[timing.code].origins[at], own);
  });
  for (const child of call.children) descend(child.site, sum(child.total)).children.push(frameOf(child, analysis, method));
  return frame;
}

/** @param {Frame} frame @param {FlameGraph} graph */
function describeFrame({ method, site, host, cycles, call }, { root, slack, runs }) {
  const total = `${counted(Math.round(cycles / runs), "cycle")} (${share(cycles, root.cycles + slack)})`;
  const place = site < 0 ? "" : ` at ${placeOf(site)}`;
  if (!call) return `${report.methods[method]}, inlined into ${shortName(host)}${place}\nTotal ${total}.`;
  /** @param {Split} split */
  const parts = (split) => split.map((part, kind) => `${grouped(Math.round(part / runs))} in ${splitNames[kind]}`).join(", ");
  return (
    `${report.methods[method]}, ${counted(call.calls / runs, "call")}${place}\n` +
    `Total ${total}: ${parts(call.total)}. Its own: ${parts(call.self)}.`
  );
}

/** A box is named for its graph and the way down to it, such as `after.0.2`. @param {FlameGraph} graph @param {string | null} name */
function frameNamed(graph, name) {
  const [first, ...steps] = name?.split(".") ?? [];
  if (first !== graph.name) return undefined;
  return steps.reduce((/** @type {Frame | undefined} */ frame, step) => frame?.children[Number(step)], graph.root);
}

/** @param {Frame} frame @param {Analysis | undefined} analysis @returns {Choices} */
const focusOnOwnCode = (frame, analysis) => (analysis ? focusOnMethod(analysis, frame.method, frame.host) : {});

/** @param {Frame} frame @param {Analysis | undefined} analysis */
const focusOnCall = (frame, analysis) => (frame.site < 0 ? focusOnOwnCode(frame, analysis) : focusOn(analysis, frame.site, frame.caller));

/** @param {number} cycles @param {number} parentCycles @param {...Content} content */
function flameColumn(cycles, parentCycles, ...content) {
  const node = element("div", "column", ...content);
  node.style.width = `${(100 * cycles) / (parentCycles || 1)}%`;
  node.dataset.cycles = String(cycles);
  return node;
}

/** @param {number} slack */
function slackBox(slack) {
  const box = element("div", "frame slack", "analysis slack", element("small", "", grouped(slack)));
  box.title = `Analysis slack: ${counted(slack, "cycle")} that no single path accounts for`;
  return box;
}

/** @param {FlameGraph} graph */
function flameGraph(graph) {
  const { root, slack, runs, analysis } = graph;
  const drawing = element("div", "flame");
  const details = element("p", "details");
  const actions = element("p", "actions");
  /** @type {Map<string, HTMLElement>} */
  const boxes = new Map();

  let pendingClick = 0;

  /** @param {string | undefined} name */
  const zoomTo = (name) => go({ zoom: name === graph.name ? undefined : name });

  /** @param {Frame} frame @param {string} name */
  function boxOf(frame, name) {
    const [, owner, method] = shortName(frame.method).match(/^([^(]*\.)?(.*)$/s) ?? [];
    const label = [element("span", "owner", owner), method, element("small", "", grouped(Math.round(frame.cycles / runs)))];
    const box = element("button", frame.call ? "frame" : "frame inlined", ...label);
    if (frame.call) box.append(splitBar(frame.call.total, frame.cycles));
    box.dataset.key = name;
    box.onmouseenter = box.onfocus = () => (details.textContent = describeFrame(frame, graph));
    box.onclick = ({ detail: clicks }) => {
      clearTimeout(pendingClick);
      const open = () => openCode(box, { ...focusOnCall(frame, analysis), box: name });
      // Opening the source can move the box away from a second click.
      if (clicks === 0) open();
      else if (clicks === 1) pendingClick = setTimeout(open, doubleClickTime);
    };
    box.ondblclick = () => zoomTo(name);
    box.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (!ctrlKey && !metaKey && (key === "+" || key === "-")) zoomTo(key === "+" ? name : undefined);
    };
    boxes.set(name, box);
    return box;
  }

  /** @param {Frame} frame @param {string} name @param {number} parentCycles @param {number} scale @returns {HTMLElement} */
  function draw(frame, name, parentCycles, scale) {
    const box = boxOf(frame, name);
    const children = frame.children.map(
      (child, i) => child.cycles >= narrowestFrame * scale && draw(child, `${name}.${i}`, frame.cycles, scale),
    );
    return flameColumn(frame.cycles, parentCycles, box, element("div", "callees", ...children));
  }

  function showChosen() {
    const name = view.get("box") ?? "";
    const frame = frameNamed(graph, name);
    for (const [other, box] of boxes) box.classList.toggle("chosen", other === name);
    details.textContent = describeFrame(frame ?? root, graph);
    const links = [
      frame && frame !== root && name !== view.get("zoom") && button("Zoom in", () => zoomTo(name)),
      frameNamed(graph, view.get("zoom")) && button("Zoom out", () => zoomTo(undefined)),
      frame && analysis && codeLink(`Source of ${shortName(frame.method)}`, () => ({ ...focusOnOwnCode(frame, analysis), box: name })),
    ].filter((link) => link instanceof HTMLElement);
    links.forEach((link, i) => (link.dataset.key = `${graph.name} action ${i}`));
    actions.replaceChildren(...links);
  }

  const node = element("div", "", drawing, element("div", "caption", details, actions));
  watch(node, ["zoom"], () => {
    boxes.clear();
    const name = view.get("zoom") ?? "";
    const zoomed = frameNamed(graph, name);
    const whole = root.cycles + slack;
    const columns = zoomed
      ? [draw(zoomed, name, zoomed.cycles, zoomed.cycles)]
      : [draw(root, graph.name, whole, whole), slack > 0 && flameColumn(slack, whole, slackBox(slack))];
    drawing.replaceChildren(element("div", "callees", ...columns));
    moveByArrows(drawing, [...boxes.values()]);
  });
  watch(node, ["zoom", "box"], showChosen);
  return node;
}

/** @param {Entry} entry */
function flameSection({ now, before, observed }) {
  const legend = element("p", "legend", ...splitNames.map((name, kind) => element("span", "", element("i", `kind${kind}`), name)));
  const help = note(
    "A box is a call, as wide as its cycles. Click it for the line that makes the call, and double-click to zoom. " +
      "With the keyboard: arrows, Enter, + and -.",
  );
  const node = section("path", now ? "Worst-case path" : "Observed calls", legend, help);
  for (const analysis of [before, now]) {
    if (!analysis) continue;
    const title = `${analysis === before ? "Before" : "After"}: ${analysis.boundText} cycles`;
    if (before) node.append(element("h3", "", title, analysis === now && element("span", "dim", " (inlined code is dashed)")));
    const root = frameOf(analysis.path, analysis, undefined);
    node.append(flameGraph({ name: analysis === before ? "before" : "worst", root, slack: analysis.slack, runs: 1, analysis }));
  }
  if (observed?.calls) {
    node.append(element("h3", "", `Observed: the mean of ${counted(observed.calls, "call")}`));
    const root = frameOf(observed, undefined, undefined);
    node.append(flameGraph({ name: "observed", root, slack: 0, runs: observed.calls, analysis: before ?? now }));
  }
  return node;
}
