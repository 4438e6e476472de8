// A tree of calls as a flame graph that hangs from its root.

/** Narrower boxes, as a share of the graph, show only once their parent is zoomed. */
const narrowestFrame = 0.001;

/**
 * Inlined code gets frames of its own where the cycles of the method's instructions are all this call's.
 * @param {PathNode} call
 * @param {Analysis} [analysis]
 * @returns {Frame}
 */
function frameOf(call, analysis) {
  /** @type {Frame} */
  const frame = { method: call.method, cycles: sum(call.total), children: [], call, host: call.method };
  const timing = analysis?.timings.find((t) => t.method === call.method && sum(t.self) === sum(call.self));

  /** Charges the inlined frames down to an origin, and gives the innermost. @param {number} origin @param {number} cycles */
  function descend(origin, cycles) {
    let parent = frame;
    for (const link of timing ? chainOf(origin).slice(1) : []) {
      const method = report.origins[link].method;
      let inlined = parent.children.find((child) => !child.call && child.method === method);
      if (!inlined) parent.children.push((inlined = { method, cycles: 0, children: [], host: call.method }));
      inlined.cycles += cycles;
      parent = inlined;
    }
    return parent;
  }

  timing?.cycles.forEach((cycles, at) => {
    // The first instruction bears the loading of the whole method.
    if (cycles > 0 && at > 0) descend(report.codes[timing.code].origins[at], cycles);
  });
  for (const child of call.children) descend(child.site, sum(child.total)).children.push(frameOf(child, analysis));
  return frame;
}

/** @param {Frame} frame @param {number} whole */
function describeFrame(frame, whole) {
  const total = `${grouped(frame.cycles)} cycles (${share(frame.cycles, whole)})`;
  const { call } = frame;
  if (!call) return `${report.methods[frame.method]}, inlined into ${shortName(frame.host)}: ${total}`;
  /** @param {Split} split */
  const parts = (split) => split.map((cycles, kind) => `${grouped(cycles)} ${splitNames[kind]}`).join(", ");
  const calls = `${grouped(call.calls)} ${call.calls === 1 ? "call" : "calls"}`;
  return (
    `${report.methods[frame.method]}, ${calls}${call.site < 0 ? "" : ` at ${placeOf(call.site)}`}\n` +
    `Total ${total}: ${parts(call.total)}. Self ${grouped(sum(call.self))}: ${parts(call.self)}.`
  );
}

/**
 * @param {Frame} root
 * @param {number} slack
 * @param {HTMLElement} details Where to describe the frame under the pointer.
 * @param {(frame: Frame) => void} onSelect
 */
function flameGraph(root, slack, details, onSelect) {
  const graph = element("div", "flame");
  const whole = root.cycles + slack;

  /** @param {Frame} frame @param {number} parentCycles @param {number} scale @returns {HTMLElement} */
  function draw(frame, parentCycles, scale) {
    const [owner, name] = shortName(frame.method).split(/(?<=\.)/);
    const label = [element("span", "owner", owner), name, element("small", "", grouped(frame.cycles))];
    const box = element("button", frame.call ? "frame" : "frame inlined", ...label);
    if (frame.call) box.append(splitBar(frame.call.total, frame.cycles));
    box.onmouseenter = box.onfocus = () => (details.textContent = describeFrame(frame, whole));
    box.onclick = (event) => (event.shiftKey ? zoom(frame) : onSelect(frame));
    const visible = frame.children.filter((child) => child.cycles >= narrowestFrame * scale);
    const children = element("div", "callees", ...visible.map((child) => draw(child, frame.cycles, scale)));
    return column(frame.cycles, parentCycles, box, children);
  }

  /** @param {number} cycles @param {number} parentCycles @param {...Content} content */
  function column(cycles, parentCycles, ...content) {
    const node = element("div", "column", ...content);
    node.style.width = `${(100 * cycles) / (parentCycles || 1)}%`;
    node.dataset.cycles = String(cycles);
    return node;
  }

  /** @param {Frame} frame */
  function zoom(frame) {
    if (frame !== root) {
      graph.replaceChildren(button("Zoom out", () => zoom(root)), draw(frame, frame.cycles, frame.cycles));
      return;
    }
    const slackBox = element("div", "frame slack", "analysis slack", element("small", "", grouped(slack)));
    slackBox.title = `Analysis slack: ${grouped(slack)} cycles that no single path accounts for`;
    graph.replaceChildren(
      element("div", "callees", draw(root, whole, whole), slack > 0 && column(slack, whole, slackBox)),
    );
  }

  zoom(root);
  return graph;
}
