// The helpers that make elements. Text only ever becomes text nodes, never markup.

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

/** @param {string} label @param {(node: HTMLElement) => void} action */
function button(label, action, className = "link") {
  const node = element("button", className, label);
  node.onclick = () => action(node);
  return node;
}

/** `name` stands for it in the address. @param {string} name @param {string} title @param {...Content} content */
function section(name, title, ...content) {
  const node = element("section", "", element("h2", "", title), ...content);
  node.dataset.name = name;
  node.tabIndex = -1;
  return node;
}

/** @param {string} title @param {...Content} content */
const titled = (title, ...content) => element("div", "", element("h3", "", title), ...content);

/** A sentence of jopt's, in which backticks mark code. @param {string} text */
const prose = (text) => element("span", "", ...text.split(/`([^`]*)`/).map((part, i) => (i % 2 ? element("code", "", part) : part)));

/** @param {string} text */
const note = (text) => element("p", "note", prose(text));

/** A bar of the three kinds of cycles, whose full width stands for `whole`. @param {Split} split @param {number} whole */
function splitBar(split, whole) {
  const parts = split.map((cycles, kind) => {
    const part = element("i", `kind${kind}`);
    part.style.width = `${(100 * cycles) / (whole || 1)}%`;
    return part;
  });
  return element("span", "bar", ...parts);
}

/** @param {string} label @param {string[]} choices @param {number} chosen @param {(index: number) => void} action */
function picker(label, choices, chosen, action) {
  const select = element("select", "", ...choices.map((choice) => element("option", "", choice)));
  select.ariaLabel = select.dataset.key = label;
  select.selectedIndex = chosen;
  select.onchange = () => action(select.selectedIndex);
  return select;
}
