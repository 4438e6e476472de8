// Puts the page together.

const hasManyEntries = report.entries.length > 1;

/** @param {Entry} entry */
function entryPart(entry) {
  const { now, before, observed, changes, caches = [] } = entry;
  const assumptions = now?.assumptions.map((assumption) => element("li", "", prose(assumption))) ?? [];
  return element(
    "article",
    "",
    hasManyEntries && element("h2", "entry", report.methods[entry.method]),
    element("div", "cards", ...entryCards(entry), ...(hasManyEntries ? [] : programCards())),
    flameSection(entry),
    now && adviceSection(now, caches),
    now && methodsSection(now),
    observed && observed.calls > 0 && observedSection(observed, before ?? now),
    now && now.locks.length > 0 && lockSection(now),
    changes && changeSection(changes),
    now && report.optimization && curveSection(report.optimization, entry),
    now && section("assumptions", "Assumptions", element("ul", "", ...assumptions)),
  );
}

const allSections = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("main section")]);

function scrollToChosenSection() {
  const chosen = allSections().find((node) => node.dataset.name === view.get("section"));
  chosen?.scrollIntoView();
  chosen?.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  chosen?.focus({ preventScroll: true });
}

/** @param {HTMLElement} node */
function contentsLink(node) {
  const link = element("a", "", node.querySelector("h2")?.textContent ?? "");
  link.href = `#section=${node.dataset.name}`;
  link.onclick = (event) => {
    event.preventDefault();
    go({ section: node.dataset.name });
    scrollToChosenSection();
  };
  return link;
}

/** Paper cannot be clicked, so it gets every entry. @param {HTMLElement} holder That of the chosen one. */
function printEachEntry(holder) {
  const others = element("div", "");
  addEventListener("beforeprint", () => {
    others.replaceChildren(...entriesByUrgency.filter((entry) => entry !== chosenEntry()).map(entryPart));
    holder.after(others);
  });
  addEventListener("afterprint", () => others.remove());
}

function showPage() {
  const { optimization } = report;
  const contents = element("nav", "");
  contents.ariaLabel = "Contents";
  const holder = element("div", "");
  const main = element(
    "main",
    "",
    element("header", "", element("h1", "", headline()), note(`jopt ${report.command} for ${report.target}`)),
    hasManyEntries && entriesSection(),
    holder,
    optimization && kindsSection(optimization),
    optimization && decisionsSection(optimization),
    namesSection(),
  );
  document.title = `${headline()} · jopt ${report.command}`;
  document.body.append(contents, main);
  watch(holder, ["entry"], () => {
    const entry = chosenEntry();
    holder.replaceChildren(entry ? entryPart(entry) : element("div", "cards", ...programCards()));
    contents.replaceChildren(...allSections().map(contentsLink));
  });
  addDock();
  printEachEntry(holder);
  scrollToChosenSection();
}

showPage();
