// Makes pages with jopt, and opens them in Chromium.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "jopt-page-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/** Compiles the Java files in one package of a source folder. */
function compile(sources, packageName, debugFlag = "-g") {
  const classes = fs.mkdtempSync(path.join(scratch, "classes-"));
  const folder = path.join(sources, packageName);
  execFileSync("javac", [debugFlag, "-d", classes, ...fs.readdirSync(folder).map((name) => path.join(folder, name))]);
  return { classes, sources };
}

function compileText(className, text, debugFlag) {
  const sources = fs.mkdtempSync(path.join(scratch, "sources-"));
  fs.mkdirSync(path.join(sources, "t"));
  fs.writeFileSync(path.join(sources, "t", `${className}.java`), text);
  return compile(sources, "t", debugFlag);
}

/** The address of the command's page, and its JSON. */
function reportOf(words, expectedStatus = 0) {
  const folder = fs.mkdtempSync(path.join(scratch, "report-"));
  const { status, stderr } = spawnSync(process.env.JOPT, [...words, "--html", "page.html", "--json", "report.json"], { cwd: folder });
  assert.equal(status, expectedStatus, String(stderr));
  const json = JSON.parse(fs.readFileSync(path.join(folder, "report.json"), "utf8"));
  return { url: pathToFileURL(path.join(folder, "page.html")).href, json, folder };
}

/** Calls `use` with the page, and fails on any error or request that the page makes. */
async function withPage(url, use) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"] });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on("console", (message) => problems.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
    await page.goto(url);
    await use(page);
    assert.deepEqual(problems, []);
  } finally {
    await browser.close();
  }
}

/** The rows that a table shows, as objects by heading. Whole numbers become numbers. */
const shownRows = (page, selector) =>
  page.locator(selector).evaluate((table) => {
    const titles = [...table.tHead.rows[0].cells].map((cell) => cell.textContent);
    const valueOf = (text) => (/^[+-]?[\d,]+$/.test(text) ? Number(text.replaceAll(",", "")) : text);
    return [...table.tBodies[0].rows].map((row) => Object.fromEntries([...row.cells].map((cell, i) => [titles[i], valueOf(cell.textContent)])));
  });

const tableNamed = (name) => `table[data-name=${name}]`;

async function allRows(page, name) {
  const more = page.locator(`.wide:has(${tableNamed(name)}) > button:visible`);
  if ((await more.count()) > 0) await more.click();
  return shownRows(page, tableNamed(name));
}

/** Whether a click on the middle of the element would reach it. */
const isInSight = (locator) =>
  locator.evaluate((node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(left + Math.min(width / 2, 20), top + height / 2));
  });

module.exports = { allRows, compile, compileText, isInSight, reportOf, shownRows, tableNamed, withPage };
