// The source and the bytecode, at the foot of the window, so that they show beside whatever led to them.

const dockHelp =
  "Criticality is the longest path through a line, as a share of the bound. The worst path is red. S comes here, and Escape closes.";

/** @param {string} label @param {boolean} isChosen @param {Choices} choices */
function tab(label, isChosen, choices) {
  const node = button(label, () => go(choices), "tab");
  node.ariaPressed = String(isChosen);
  node.dataset.key = label;
  return node;
}

/** @param {Focus} focus */
function dockBar(focus) {
  const entry = chosenEntry();
  const isBefore = focus.analysis === entry?.before;
  const showsCode = view.get("pane") === "bytecode";
  const decision = chosenDecision();
  const ofLine = { in: undefined, at: undefined };
  return element(
    "div",
    "dock-bar",
    element("strong", "", nameOfPlace(focus)),
    element("span", "dim summary", decision ? describeDecision(decision) : dockHelp),
    element(
      "span",
      "narrow-only",
      tab("Source", !showsCode, { pane: undefined }),
      tab("Bytecode", showsCode, { pane: "bytecode" }),
    ),
    entry?.before &&
      element("span", "", tab("Before", isBefore, { ...ofLine, version: "before" }), tab("After", !isBefore, { ...ofLine, version: undefined })),
    button("Close", closeDock),
  );
}

/** @type {string | undefined} The key of what had the focus before the dock had it. */
let keyOfOpener;

function closeDock() {
  const isInside = document.activeElement?.closest(".dock");
  go(noFocus);
  const opener = /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="${CSS.escape(keyOfOpener ?? "")}"]`));
  if (isInside) (opener ?? document.querySelector("nav a"))?.focus({ preventScroll: true });
}

/**
 * A pane stays where it is while it shows the same text and its chosen row is in sight.
 * @param {Element} node
 * @param {{shown: string, top: number} | undefined} earlier
 */
function scrollToChosen(node, earlier) {
  const scroller = /** @type {HTMLElement} */ (node.querySelector(".scroller"));
  const stays = earlier?.shown === shownIn(node);
  if (stays) scroller.scrollTop = earlier.top;
  const row = scroller.querySelector(".chosen") ?? scroller.querySelector(".focused");
  if (!row) return;
  const offset = row.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  const isInSight = offset >= rowHeight && offset <= scroller.clientHeight - rowHeight;
  if (!stays || !isInSight) scroller.scrollTop += offset - scroller.clientHeight / 3;
}

/** @param {Element} node */
const shownIn = (node) => node.querySelector("option:checked")?.textContent ?? "";

function addDock() {
  const dock = element("aside", "dock");
  dock.ariaLabel = "Source and bytecode";
  dock.tabIndex = -1;
  document.body.append(dock);
  watch(dock, ["entry", "line", "in", "at", "version", "pane", "decision"], () => {
    const focus = chosenFocus();
    const earlier = [...dock.querySelectorAll(".pane")].map((node) => ({
      shown: shownIn(node),
      top: node.querySelector(".scroller")?.scrollTop ?? 0,
    }));
    dock.hidden = !focus;
    if (!focus) return dock.replaceChildren();
    const panes = element("div", "panes", sourcePane(focus), codePane(focus));
    panes.dataset.shows = view.get("pane") ?? "source";
    dock.replaceChildren(dockBar(focus), panes);
    [...panes.children].forEach((node, i) => scrollToChosen(node, earlier[i]));
  });
  addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement && !dock.contains(target)) keyOfOpener = target.dataset.key;
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !dock.hidden) closeDock();
    // The dock is last in the page, and so far away for the Tab key.
    if (key.toLowerCase() === "s" && !dock.hidden && !document.activeElement?.matches("input, select")) dock.focus();
  });
}
