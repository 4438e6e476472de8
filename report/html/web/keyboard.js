// Keeps the keyboard's place while parts of the page are drawn anew.

/** If `redraw` removes the focused element, the focus goes to its successor with the same `data-key`. @param {() => void} redraw */
function keepingFocus(redraw) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const home = /** @type {HTMLElement | null} */ (focused?.closest("[tabindex='-1']:is(section, aside)"));
  redraw();
  if (!focused || focused.isConnected) return;
  const key = CSS.escape(focused.dataset.key ?? "");
  const successor = /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="${key}"]`));
  (successor ?? home)?.focus({ preventScroll: true });
  if (successor?.matches(".frame")) successor.scrollIntoView({ block: "nearest" });
}

/**
 * Makes many items one stop of the Tab key, within which the arrow keys move.
 * @param {HTMLElement} group
 * @param {HTMLElement[]} items
 * @param {HTMLElement | undefined} first Where Tab arrives.
 */
function moveByArrows(group, items, first = items[0]) {
  for (const item of items) item.tabIndex = item === first ? 0 : -1;
  group.onkeydown = (event) => {
    const at = items.indexOf(/** @type {HTMLElement} */ (event.target));
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    const next = at >= 0 && step && !event.altKey && items[at + step];
    if (!next) return;
    event.preventDefault();
    [items[at].tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  };
}
