// Tables that a click on a heading sorts.

const collator = new Intl.Collator("en", { numeric: true });

/**
 * @template Row
 * @param {string} name Its order is in the address under `sort-NAME`, and `all-NAME` shows all rows.
 * @param {Column<Row>[]} allColumns One in which no row has a value is left out.
 * @param {Row[]} rows
 * @param {TableOptions<Row>} options
 */
function sortableTable(name, allColumns, rows, { limit = 12, filter, classOf, keys = [] } = {}) {
  const columns = allColumns.filter((column) => rows.some((row) => column.value(row) !== undefined));
  const isNumeric = columns.map((column) => rows.some((row) => typeof column.value(row) === "number"));
  const positions = new Map(rows.map((row, i) => [row, i]));
  const sortKey = `sort-${name}`;
  const body = element("tbody", "");
  const none = note("No row matches.");
  none.role = "status";
  const allKey = `all-${name}`;
  const more = button("", () => {
    const firstNew = body.children.length;
    adjust({ [allKey]: "yes" });
    (body.children[firstNew].querySelector("button") ?? body.closest("section"))?.focus({ preventScroll: true });
  });

  /** @param {Row} row */
  function rowOf(row) {
    const cells = columns.map((column, i) => {
      const value = column.value(row);
      const content = value !== undefined && (column.cell?.(row) ?? (typeof value === "number" ? grouped(value) : value));
      if (content instanceof HTMLButtonElement) content.dataset.key = `${name} ${positions.get(row)} ${i}`;
      return element("td", isNumeric[i] ? "number" : "", content);
    });
    return element("tr", classOf?.(row) ?? "", ...cells);
  }

  function fill() {
    const order = view.get(sortKey);
    const sorted = filter ? rows.filter(filter) : [...rows];
    columns.forEach(({ title, value }, i) => {
      const sign = order === title ? 1 : order === `-${title}` ? -1 : 0;
      headings[i].ariaSort = sign === 0 ? null : sign > 0 ? "ascending" : "descending";
      if (sign === 0) return;
      const compare = isNumeric[i]
        ? (/** @type {Row} */ a, /** @type {Row} */ b) => Number(value(a) ?? 0) - Number(value(b) ?? 0)
        : (/** @type {Row} */ a, /** @type {Row} */ b) => collator.compare(`${value(a) ?? ""}`, `${value(b) ?? ""}`);
      sorted.sort((a, b) => sign * compare(a, b));
    });
    const lastMarked = classOf ? sorted.findLastIndex((row) => classOf(row).includes("chosen")) : 0;
    const shown = view.has(allKey) || sorted.length <= limit + 2 ? sorted : sorted.slice(0, Math.max(limit, lastMarked + 1));
    body.replaceChildren();
    for (const row of shown) body.append(rowOf(row));
    more.textContent = `Show all ${grouped(sorted.length)}`;
    more.dataset.printed = `and ${grouped(sorted.length - shown.length)} more`;
    more.hidden = shown.length === sorted.length;
    none.hidden = sorted.length > 0;
  }

  const headings = columns.map(({ title }, i) => {
    const [first, second] = isNumeric[i] ? [`-${title}`, title] : [title, `-${title}`];
    const sort = () => adjust({ [sortKey]: view.get(sortKey) === first ? second : first });
    return element("th", isNumeric[i] ? "number" : "", button(title, sort, "sort"));
  });
  const table = element("table", "list", element("thead", "", element("tr", "", ...headings)), body);
  table.dataset.name = name;
  const node = element("div", "wide", table, none, more);
  watch(node, [sortKey, allKey, ...keys], fill);
  return node;
}
