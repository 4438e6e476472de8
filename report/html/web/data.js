// The report's data, and how its numbers, names and places read.
"use strict";

/** @type {JoptReport} */
const report = JSON.parse(document.getElementById("report")?.textContent ?? "");

/** The misses first, then by the share of the deadline that is taken, then the slowest. */
const entriesByUrgency = [...report.entries].sort(
  ({ urgency: a = [false, 0] }, { urgency: b = [false, 0] }) => Number(b[0]) - Number(a[0]) || b[1] - a[1],
);

const splitNames = ["execution", "invokes and returns", "cache loads"];

const numberFormat = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });
/** @param {number} number */
const grouped = (number) => numberFormat.format(number);
/** @param {number} number */
const signed = (number) => (number > 0 ? "+" : "") + grouped(number);
/** @param {number} number @param {string} noun */
const counted = (number, noun) => `${grouped(number)} ${noun}${grouped(number) === "1" ? "" : "s"}`;
/** @param {number} part @param {number} whole */
const share = (part, whole) => `${((100 * part) / (whole || 1)).toFixed(1)}%`;
/** @param {number} before @param {number} after */
const change = (before, after) => (after > before ? "+" : "") + share(after - before, before);
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Without the descriptor. @param {number} method */
const plainName = (method) => report.methods[method].replace(/\(.*/, "");
/**
 * Gives each name its first form that no other name shares.
 * @param {string[][]} forms For each name, from the shortest to the whole.
 */
function shortestForms(forms) {
  /** @type {Map<string, Set<string | undefined>>} */
  const bearers = new Map();
  for (const all of forms) for (const form of all) bearers.set(form, (bearers.get(form) ?? new Set()).add(all.at(-1)));
  return forms.map((all) => all.find((form) => bearers.get(form)?.size === 1) ?? all[all.length - 1]);
}

/** @param {string} name */
const withoutPackage = (name) => name.replace(/^[^(]*\.(?=[^.(]*\.)/, "");
const plainNames = new Set(report.methods.filter((name) => !name.includes("(")));
const shortNames = shortestForms(
  report.methods.map((name, method) => {
    // A private method that was made static is here both with its old descriptor and without one.
    const whole = plainNames.has(plainName(method)) ? plainName(method) : name;
    return [withoutPackage(plainName(method)), plainName(method), whole];
  }),
);
const fileNames = shortestForms(report.files.map(({ name, path }) => [name, path]));

/** `Class.name`, unless it takes more to tell it from another. @param {number} method */
const shortName = (method) => shortNames[method];

/** @param {Place} place */
const nameOfPlace = ({ file, line }) => (line ? `${fileNames[file]}:${line}` : fileNames[file]);

/** @param {number} origin */
const placeOf = (origin) => (origin < 0 ? "" : nameOfPlace(report.origins[origin]));

/** The origin and the calls that it was inlined at, the outermost first. @param {number} origin */
function chainOf(origin) {
  const chain = [];
  for (let link = origin; link >= 0; link = report.origins[link].caller) chain.unshift(link);
  return chain;
}

/** @param {number} origin @param {Place} place */
const isAt = (origin, { file, line }) => report.origins[origin].file === file && report.origins[origin].line === line;

/** @type {Map<number, string[]>} */
const splitFiles = new Map();

/** None if the source was not found. @param {number} file */
function linesOfFile(file) {
  const lines = splitFiles.get(file) ?? report.files[file].text?.replace(/\n$/, "").split("\n") ?? [];
  splitFiles.set(file, lines);
  return lines;
}

/** @param {number} origin */
const sourceAt = (origin) => linesOfFile(report.origins[origin].file)[report.origins[origin].line - 1]?.trim() ?? "";
