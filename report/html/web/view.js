// What the reader has chosen. It lives in the address, so that a link, a reload and Back all restore it.

let view = new URLSearchParams(location.hash.slice(1));

/** @type {{node: Node, keys: string[], update: () => void}[]} */
let watchers = [];

/**
 * Calls `update` now, and whenever one of the keys changes while `node` is in the page.
 * @param {Node} node
 * @param {string[]} keys
 * @param {() => void} update
 */
function watch(node, keys, update) {
  watchers.push({ node, keys, update });
  update();
}

function followAddress() {
  const old = view;
  view = new URLSearchParams(location.hash.slice(1));
  watchers = watchers.filter(({ node }) => node.isConnected);
  for (const { node, keys, update } of [...watchers]) {
    if (node.isConnected && keys.some((key) => old.get(key) !== view.get(key))) keepingFocus(update);
  }
}

/** @param {Choices} choices */
function addressWith(choices) {
  const next = new URLSearchParams(view);
  for (const [key, value] of Object.entries(choices)) {
    if (value === undefined || value === "") next.delete(key);
    else next.set(key, String(value));
  }
  return `#${String(next).replaceAll("%2F", "/").replaceAll("%3A", ":").replaceAll("%24", "$")}`;
}

/** A step that Back undoes. @param {Choices} choices */
function go(choices) {
  if (addressWith(choices) !== addressWith({})) history.pushState(null, "", addressWith(choices));
  followAddress();
}

/** For a change too small for Back, such as one letter of a filter. @param {Choices} choices */
function adjust(choices) {
  history.replaceState(null, "", addressWith(choices));
  followAddress();
}

addEventListener("popstate", followAddress);

/** @returns {Entry | undefined} */
const chosenEntry = () =>
  report.entries.find((entry) => report.methods[entry.method] === view.get("entry")) ?? entriesByUrgency[0];

const chosenDecision = () => report.optimization?.decisions[Number(view.get("decision") ?? -1)];
