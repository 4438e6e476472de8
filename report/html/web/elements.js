// The data, and the helpers that make elements of it. Text only ever becomes text nodes, never markup.
"use strict";

/** @type {JoptReport} */
const report = JSON.parse(document.getElementById("report")?.textContent ?? "");

const splitNames = ["execution", "calls", "cache misses"];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Content} content
 */
function element(tag, className, ...content) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const part of content) if (part) node.append(part);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} content
 */
function shape(tag, attributes, ...content) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...content);
  return node;
}

/** @param {string} label @param {() => void} action */
function button(label, action, className = "link") {
  const node = element("button", className, label);
  node.onclick = action;
  return node;
}

/** @param {string} id @param {string} title @param {...Content} content */
function section(id, title, ...content) {
  const node = element("section", "", element("h2", "", title), ...content);
  node.id = id;
  return node;
}

/** @param {string} text */
const note = (text) => element("p", "note", text);

const numberFormat = new Intl.NumberFormat("en-US");
/** @param {number} number */
const grouped = (number) => numberFormat.format(number);
/** @param {number} number */
const signed = (number) => (number > 0 ? "+" : "") + grouped(number);
/** @param {number} part @param {number} whole */
const share = (part, whole) => `${((100 * part) / (whole || 1)).toFixed(1)}%`;
/** @param {number} before @param {number} after */
const change = (before, after) => (after > before ? "+" : "") + share(after - before, before);
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** `Class.name`, without the package and the descriptor. @param {number} method */
const shortName = (method) => report.methods[method].replace(/\(.*/, "").split(".").slice(-2).join(".");

/** @param {number} origin */
function placeOf(origin) {
  if (origin < 0) return "";
  const { file, line, method } = report.origins[origin];
  return line ? `${report.files[file].name}:${line}` : shortName(method);
}

/** The origin and the calls that it was inlined at, the outermost first. @param {number} origin */
function chainOf(origin) {
  const chain = [];
  for (let link = origin; link >= 0; link = report.origins[link].caller) chain.unshift(link);
  return chain;
}

/** @param {number} a @param {number} b */
function onSameLine(a, b) {
  const [first, second] = [report.origins[a], report.origins[b]];
  return first.file === second.file && first.line === second.line;
}

/** A bar of the three kinds of cycles, whose full width stands for `whole`. @param {Split} split @param {number} whole */
function splitBar(split, whole) {
  const parts = split.map((cycles, kind) => {
    const part = element("i", `kind${kind}`);
    part.style.width = `${(100 * cycles) / (whole || 1)}%`;
    return part;
  });
  return element("span", "bar", ...parts);
}

/**
 * A table that a click on a heading sorts. It holds back the rows past `limit` until they are asked for.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
function sortableTable(columns, rows, limit = 12) {
  if (rows.length <= limit + 2) limit = rows.length;
  const sorted = [...rows];
  const isNumeric = columns.map((column) => rows.length > 0 && typeof column.value(rows[0]) === "number");
  const body = element("tbody", "");
  const more = button(`Show all ${grouped(rows.length)}`, () => {
    limit = Infinity;
    fill();
  });

  /** @param {Row} row */
  function rowOf(row) {
    const cells = columns.map((column, i) => {
      const value = column.value(row);
      const content = column.cell ? column.cell(row) : typeof value === "number" ? grouped(value) : value;
      return element("td", isNumeric[i] ? "number" : "", content);
    });
    return element("tr", "", ...cells);
  }

  function fill() {
    body.replaceChildren();
    for (const row of sorted.slice(0, limit)) body.append(rowOf(row));
    more.hidden = sorted.length <= limit;
  }

  /** @param {number} i */
  function sortBy(i) {
    const ascending = headings[i].ariaSort ? headings[i].ariaSort === "descending" : !isNumeric[i];
    for (const heading of headings) heading.ariaSort = null;
    headings[i].ariaSort = ascending ? "ascending" : "descending";
    const collator = new Intl.Collator("en", { numeric: true });
    sorted.sort((a, b) => {
      const [first, second] = [columns[i].value(a), columns[i].value(b)];
      const order = isNumeric[i] ? Number(first) - Number(second) : collator.compare(`${first}`, `${second}`);
      return ascending ? order : -order;
    });
    fill();
  }

  const headings = columns.map((column, i) =>
    element("th", isNumeric[i] ? "number" : "", button(column.title, () => sortBy(i), "sort")),
  );
  fill();
  const table = element("table", "list", element("thead", "", element("tr", "", ...headings)), body);
  return element("div", "wide", table, more);
}

/** Scrolls a pane, and not the page, to one of its rows. @param {HTMLElement} pane @param {Element | null} row */
function centre(pane, row) {
  if (!row) return;
  pane.scrollTop += row.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 3;
}

/** @param {string} label @param {string[]} choices @param {number} chosen @param {(index: number) => void} action */
function picker(label, choices, chosen, action) {
  const select = element("select", "", ...choices.map((choice) => element("option", "", choice)));
  select.ariaLabel = label;
  select.selectedIndex = chosen;
  select.onchange = () => action(select.selectedIndex);
  return select;
}
