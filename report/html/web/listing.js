// What the source and the bytecode have in common: a pane with rows that can be chosen.

/** @param {string} id @param {Content} choice @param {...Content} content */
function pane(id, choice, ...content) {
  const scroller = element("div", "scroller", ...content);
  scroller.tabIndex = -1;
  const node = element("div", "pane", choice, scroller);
  node.id = id;
  return node;
}

/** @param {string[]} titles @param {HTMLElement[]} rows */
function listing(titles, rows) {
  const headings = element("tr", "", ...titles.map((title) => element("th", "number", title)));
  const body = element("tbody", "");
  for (const row of rows) body.append(row);
  const selectable = rows.filter((row) => row.classList.contains("selectable"));
  moveByArrows(body, selectable, selectable.find((row) => row.classList.contains("focused")));
  return element("table", "listing", element("thead", "", headings), body);
}

/** @param {HTMLElement} row @param {string} key @param {() => Choices} focus */
function makeSelectable(row, key, focus) {
  row.classList.add("selectable");
  row.dataset.key = key;
  row.onclick = () => go(focus());
  row.onkeydown = (event) => {
    if (event.key === "Enter") row.click();
  };
}

/** @param {string} text */
const tag = (text) => element("span", "tag", text);

/** Nothing for 0. @param {number | undefined} number */
const numberCell = (number) => element("td", "number", Boolean(number) && grouped(number ?? 0));
