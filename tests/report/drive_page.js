// Uses the page as a reader would, and leaves what it saw in the title for page_test.cpp.
"use strict";

(() => {
  /** @param {string} selector @param {ParentNode} within */
  const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  /** @param {string} selector @param {string} text */
  const withText = (selector, text) => all(selector).filter((node) => node.textContent?.startsWith(text));
  /** @param {HTMLElement} node */
  const numberIn = (node) => Number(node.textContent?.replaceAll(",", ""));
  /** @param {HTMLElement[]} columns */
  const cyclesOf = (columns) => sum(columns.map((column) => Number(column.dataset.cycles)));
  /** @param {PathNode} call @returns {number} */
  const ownCyclesBelow = (call) => sum(call.self) + sum(call.children.map(ownCyclesBelow));

  /** @type {Record<string, unknown>} */
  const seen = {};
  const { now, observed } = report.entries[0];
  seen.flames = all(".flame").map((flame) => cyclesOf(all(":scope > .callees > .column", flame)));
  seen.overfull = all(".column").filter((c) => cyclesOf(all(":scope > .callees > .column", c)) > cyclesOf([c])).length;
  seen.cards = all(".card").map((card) => card.firstChild?.textContent);
  seen.observedCalls = observed?.calls;
  seen.scripts = document.scripts.length;

  if (now) {
    seen.tree = ownCyclesBelow(now.path) + now.slack;
    for (const more of withText("#methods button", "Show all")) more.click();
    seen.methods = sum(all("#methods td:nth-child(6)").map(numberIn)) + now.slack;
    /** @param {string} pane @param {number} column */
    const totalOfPane = (pane, column) => {
      const choice = () => /** @type {HTMLSelectElement} */ (all(`${pane} select`)[0]);
      let total = now.slack;
      for (let i = 0; i < choice().length; i++) {
        choice().selectedIndex = i;
        choice().dispatchEvent(new Event("change"));
        total += sum(all(`${pane} td:nth-child(${column})`).map(numberIn));
      }
      return total;
    };
    seen.source = totalOfPane("#source", 1);
    seen.bytecode = totalOfPane("#code", 4);

    withText("button.frame", location.hash.slice(1))[0].click();
    seen.line = all("#source .focused code")[0].textContent;
    seen.sourceText = all("#source")[0].textContent;
    seen.edgesOnPath = all("#code .edges .taken").length;
  }

  seen.gains = [0, 1].map(() => {
    withText("#decisions th button", "Gain")[0]?.click();
    return all("#decisions td:nth-child(6)").map(numberIn);
  });
  document.title = encodeURIComponent(JSON.stringify(seen));
})();
