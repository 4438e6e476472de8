// The bound that each code size bought.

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
  const highest = 1.12 * Math.max(entry.deadline?.cycles ?? 1, ...points.map((point) => point.bound));
  /** @param {number} size */
  const x = (size) => left + ((width - left - 10) * (size - smallest)) / (largest - smallest);
  /** @param {number} bound */
  const y = (bound) => (height - bottom) * (1 - bound / highest);
  /** @param {number} atX @param {number} atY @param {string} anchor @param {string} text */
  const label = (atX, atY, anchor, text) => shape("text", { x: atX, y: atY, "text-anchor": anchor }, text);

  const drawing = shape("svg", { viewBox: `0 0 ${width} ${height}`, class: "curve", role: "img", "aria-label": "Bound in cycles against code size" });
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
    drawing.append(shape("path", { d: `M${left} ${y(entry.deadline.cycles)}H${width}`, class: "limit" }));
    drawing.append(label(left + 4, y(entry.deadline.cycles) - 4, "start", "deadline"));
  }
  points.forEach(({ size, bound }, i) => {
    const title = shape("title", {}, `${counted(bound, "cycle")} at ${counted(size, "byte")}`);
    const end = i === points.length - 1 ? "after" : i === 0 ? "before" : "";
    drawing.append(shape("circle", { cx: x(size), cy: y(bound), r: end ? 4.5 : 2.5 }, title));
    if (end) drawing.append(label(x(size) + 6, y(bound) - 7, "start", end));
  });
  return drawing;
}

/** @param {Optimization} optimization @param {Entry} entry */
const curveSection = (optimization, entry) => section("curve", "Bound against code size", curveDrawing(optimization, entry));
