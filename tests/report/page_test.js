// Uses the page as a reader would, and holds what it shows against the JSON report.
"use strict";

const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { allRows, compile, compileText, isInSight, reportOf, shownRows, tableNamed, withPage } = require("./browser.js");

const demo = compile(path.join(__dirname, "../../examples/quadcopter/src"), "app");
const onDemo = [demo.classes, "--main", "app.Main", "--source-path", demo.sources];
const step = ["--entry", "app.Control.step"];
const threeEntries = [...onDemo, "--entry", "app.Fixed.times", ...step, "--entry", "app.Mixer.drive"];

const bounded = reportOf(["wcet", ...threeEntries, "--deadline", "10ms", "--deadline", "app.Mixer.drive=10us"], 1);
const optimized = reportOf(["optimize", ...onDemo, ...step, "--max-code-size", "104%", "-o", "fast.jar"]);

const sum = (numbers) => numbers.reduce((total, number) => total + Number(number), 0);
const grouped = (number) => number.toLocaleString("en-US");
const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
const cardText = (page, label) => page.locator(".card", { has: page.locator(`span:text-is("${label}")`) }).locator("strong").textContent();
const shownMethod = async (page) => (await page.locator("#code option:checked").textContent()).replace(/: [^:]*$/, "");
const shownLine = (page) => page.locator(".dock-bar strong").textContent();
const box = (page, graph, name) => page.locator(`button.frame[data-key^="${graph}"]`, { hasText: name }).first();

test("the page opens with all entries, the miss first", () =>
  withPage(bounded.url, async (page) => {
    assert.equal(await page.locator("h1").textContent(), "1 of 3 entries misses its deadline");
    const rows = await allRows(page, "entries");
    assert.deepEqual(rows.map((row) => row.Entry), ["app.Mixer.drive", "app.Control.step", "app.Fixed.times"]);
    for (const row of rows) {
      const entry = bounded.json.entries.find(({ method }) => method === row.Entry);
      const margin = entry.deadline - entry.bound_with_reload - entry.collection;
      assert.deepEqual([row.Bound, row["Margin in cycles"]], [entry.bound, margin]);
      const [, verdict, time, unit] = row.Verdict.match(/^(met|missed) by ([\d.]+) (us|ms)$/);
      assert.equal(verdict, margin < 0 ? "missed" : "met");
      assert.ok(Math.abs(time - Math.abs(margin) / (unit === "us" ? 100 : 100_000)) <= 0.01);
    }
    assert.equal(await page.locator("h2.entry").textContent(), "app.Mixer.drive");
    await page.getByRole("button", { name: "app.Fixed.times" }).first().click();
    assert.equal(await cardText(page, "Bound"), `${grouped(bounded.json.entries[0].bound)} cycles`);
  }));

for (const [command, { url, json }] of Object.entries({ wcet: bounded, optimize: optimized })) {
  test(`each figure of the page of ${command} is that of the JSON`, () =>
    withPage(`${url}#entry=app.Control.step`, async (page) => {
      const entry = json.entries.find(({ method }) => method === "app.Control.step");
      assert.equal(await cardText(page, "Bound"), `${grouped(entry.bound)} cycles`);
      assert.equal(await cardText(page, "Code size"), `${grouped(json.code_bytes)} bytes`);
      assert.equal(await cardText(page, "Stack"), `${entry.stack_words} words`);

      const lines = await allRows(page, "lines");
      const written = entry.lines.filter((line) => line.method.startsWith("app."));
      assert.deepEqual(
        sorted(lines.map((row) => [row.Line, row["With callees"], row.Own, row["Of that, cache load"] || 0])),
        sorted(written.map((line) => [`${line.file}:${line.line}`, line.total_cycles, line.cycles, line.load_cycles])),
      );
      assert.ok(lines.every((row, i) => i === 0 || row["With callees"] <= lines[i - 1]["With callees"]));

      assert.deepEqual(
        sorted((await allRows(page, "methods")).map((row) => Object.values(row).slice(0, 6))),
        sorted(entry.methods.map((m) => [m.method, m.calls, m.execution_cycles, m.call_cycles, m.cache_miss_cycles, m.cycles])),
      );
      assert.deepEqual(
        (await allRows(page, "loops")).map((row) => [row.Loop, row.Iterations, row.Cycles, row["One less saves about"]]),
        entry.loops.filter((l) => l.cycles > 0).map((l) => [`${l.file}:${l.line}`, l.max_body_runs, l.cycles, l.one_iteration_cycles]),
      );

      const graphs = await page.locator(".flame").evaluateAll((flames) => {
        const below = (node) => [...node.querySelectorAll(":scope > .callees > .column")].reduce((all, c) => all + Number(c.dataset.cycles), 0);
        const isOverfull = (column) => below(column) > Number(column.dataset.cycles);
        return flames.map((flame) => ([...flame.querySelectorAll(".column")].some(isOverfull) ? "overfull" : below(flame)));
      });
      assert.deepEqual(graphs, [entry.bound_before, entry.bound].filter(Boolean));
      assert.equal((await page.locator(".frame.inlined").count()) > 0, command === "optimize");

      await page.locator(`${tableNamed("lines")} td button`).first().click();
      for (const pane of ["#source", "#code"]) {
        let total = entry.slack;
        for (let index = 0; index < (await page.locator(`${pane} option`).count()); index++) {
          await page.locator(`${pane} select`).selectOption({ index });
          total += sum((await shownRows(page, `${pane} table`)).map((row) => row.Own));
        }
        assert.equal(total, entry.bound, pane);
      }
      assert.doesNotMatch(await page.locator("main").innerText(), /`|\b(?<![,.])1 (cycle|call|byte|word|iteration)s\b|undefined|NaN/);
    }));
}

test("a box leads to its call site and to its own source, and the address keeps each step", () =>
  withPage(`${bounded.url}#entry=app.Control.step`, async (page) => {
    await box(page, "worst", "Battery.boost").click();
    await page.locator(".dock").waitFor();
    assert.match(await page.locator("#source .focused code").textContent(), /Battery\.boost\(/);
    assert.match(await page.locator("#code .focused").allTextContents().then(String), /invokestatic Battery\.boost/);
    assert.match(await page.locator("#source").textContent(), /the method's cache load/);
    const callSite = await shownLine(page);
    await page.getByRole("button", { name: "Source of Battery.boost" }).click();
    assert.equal(await shownMethod(page), "app.Battery.boost");
    assert.match(await page.locator("#source").textContent(), /up to 5 iterations/);
    assert.ok((await page.locator("#code .edges .taken").count()) > 0);

    await page.getByRole("button", { name: "Zoom in" }).click();
    await page.reload();
    assert.match(await page.locator("button.frame").first().textContent(), /^Battery\.boost/);
    assert.equal(await shownMethod(page), "app.Battery.boost");
    await page.goBack();
    await page.goBack();
    assert.equal(await shownLine(page), callSite);
    await page.getByRole("button", { name: "Close" }).click();
    await page.evaluate(() => scrollTo(0, 0));
    await box(page, "worst", "Mixer.drive").dblclick();
    assert.match(await page.locator("button.frame").first().textContent(), /^Mixer\.drive/);

    await page.getByRole("link", { name: "Assumptions" }).click();
    await page.reload();
    assert.ok(await isInSight(page.getByRole("heading", { name: "Assumptions" })));
    await page.getByRole("link", { name: "Methods" }).press("Tab");
    assert.ok(await isInSight(page.getByRole("heading", { name: "Assumptions" })));
  }));

test("each decision shows beside its line, with its method's bytecode or a word on why not", () =>
  withPage(optimized.url, async (page) => {
    const rows = await allRows(page, "decisions");
    assert.deepEqual(
      sorted(rows.map((row) => [row.Place, row.Kind, row.Taken === "yes", row.Gain, row.Bytes])),
      sorted(optimized.json.decisions.map((d) => [d.place, d.kind, d.applied, d.gain, d.size])),
    );
    const kinds = await allRows(page, "kinds");
    assert.equal(sum(kinds.map((row) => row["Estimated gain"])), sum(optimized.json.decisions.map((d) => d.applied * d.gain)));

    for (const [i, row] of rows.entries()) {
      if (!row.Place) continue;
      const link = page.locator(`${tableNamed("decisions")} tbody tr`).nth(i).getByRole("button");
      await link.click();
      assert.ok((await isInSight(link)) && (await isInSight(page.locator("#source .focused"))), row.Place);
      if (row.Place.includes(":")) assert.equal(await shownLine(page), row.Place);
      const remark = await page.locator("#code .remark").textContent();
      if ((await page.locator("#code table").count()) === 0) assert.match(remark, /^No path/);
      else if (!(await shownMethod(page)).includes(row.In)) assert.ok(remark.startsWith(`${row.In} is gone`), remark);
    }
  }));

test("a loop leads to its own copy, and tells of its unrolling", () => {
  const program = compileText(
    "Sums",
    `package t;
    public class Sums {
      static final int[] DATA = new int[600];
      static int sum(int total) {
        for (int i = 0; i < 600; i++)
          total = (total << 1) + DATA[i];
        return total;
      }
      public static int step(int x) { return sum(x) + 1; }
      public static void main(String[] arguments) { DATA[arguments.length] = step(DATA[1]); }
    }`,
  );
  const { url, json } = reportOf(["optimize", program.classes, "--main", "t.Sums", "--entry", "step", "--source-path", program.sources, "--max-code-size", "200%", "-o", "a.jar"]);
  return withPage(url, async (page) => {
    const [loop] = await allRows(page, "loops");
    assert.deepEqual([loop.Loop, loop.Iterations, loop.Unrolled], ["Sums.java:5", 600, `${json.entries[0].loops[0].unrolled} in one`]);
    await page.locator(`${tableNamed("loops")} td button`).click();
    assert.equal(await shownMethod(page), "t.Sums.step");
    assert.match(await page.locator("#source .focused").textContent(), /up to 600 iterations, derived, unrolled \d+ in one/);
    await page.getByRole("button", { name: "Before", exact: true }).click();
    assert.equal(await shownMethod(page), "t.Sums.sum");
  });
});

test("the filter keeps the order, finds what was not taken, and says when nothing matches", () =>
  withPage(optimized.url, async (page) => {
    await page.locator(tableNamed("decisions")).getByRole("button", { name: "Bytes" }).click();
    await page.getByLabel("Outcome").selectOption("Not taken");
    await page.getByRole("searchbox").pressSequentially("inline");
    await page.reload();
    const rows = await allRows(page, "decisions");
    const expected = optimized.json.decisions.filter((d) => !d.applied && `${d.kind} ${d.reason}`.includes("inline"));
    assert.ok(expected.length > 1);
    assert.deepEqual(rows.map((row) => row.Bytes), expected.map((d) => d.size).sort((a, b) => b - a));
    await page.getByRole("searchbox").fill("no such thing");
    assert.ok(await page.locator("[data-name=decisions]").getByText("No row matches.").isVisible());
  }));

test("the keyboard reaches the source and comes back, and its focus is always seen", () =>
  withPage(bounded.url, async (page) => {
    const press = async (key) => {
      await page.keyboard.press(key);
      const focused = page.locator(":focus");
      assert.notEqual(await focused.evaluate((node) => getComputedStyle(node).outlineStyle), "none", key);
      assert.ok(await isInSight(focused), key);
      return focused.getAttribute("data-key");
    };
    const tabTo = async (pattern) => {
      for (let presses = 0; !pattern.test((await press("Tab")) ?? ""); presses++) assert.ok(presses < 30);
    };
    await tabTo(/^entries 1/);
    assert.match(await press("Enter"), /^entries 1/);
    await tabTo(/^worst$/);
    const callee = await press("ArrowDown");
    assert.equal(await press("+"), callee);
    assert.equal(await page.locator("button.frame").first().getAttribute("data-key"), callee);
    assert.equal(await press("-"), callee);
    assert.equal(await press("Enter"), callee);
    await page.keyboard.press("s");
    await tabTo(/^line /);
    const next = await press("ArrowDown");
    assert.equal(await press("Enter"), next);
    assert.equal(await shownLine(page), `Control.java:${next.split(" ")[1]}`);
    assert.equal(await press("Escape"), callee);
    assert.ok(await page.locator(".dock").isHidden());
  }));

test("no table is clipped, and a narrow window has room for the bytecode", () =>
  withPage(optimized.url, async (page) => {
    await allRows(page, "decisions");
    await page.locator(`${tableNamed("methods")} td button`).first().click();
    for (const width of [1440, 960]) {
      await page.setViewportSize({ width, height: 900 });
      const clipped = await page.locator("html, .wide").evaluateAll((nodes) => nodes.filter((node) => node.scrollWidth > node.clientWidth).length);
      assert.equal(clipped, 0, `at ${width}`);
    }
    await page.getByRole("button", { name: "Bytecode", exact: true }).click();
    assert.ok(await page.locator("#code .scroller").evaluate((node) => node.clientWidth > 900 && node.scrollWidth <= node.clientWidth));
  }));

test("paper gets each entry with its flame graph in colour", () =>
  withPage(bounded.url, async (page) => {
    await page.evaluate(() =>
      addEventListener("beforeprint", () => {
        window.printed = [...document.querySelectorAll("article")].map((entry) => [
          entry.querySelector("h2").textContent,
          getComputedStyle(entry.querySelector(".frame")).printColorAdjust,
        ]);
      }),
    );
    await page.pdf();
    assert.deepEqual(await page.evaluate(() => window.printed.sort()), bounded.json.entries.map(({ method }) => [method, "exact"]).sort());
    assert.equal(await page.locator("article").count(), 1);
  }));

test("a run's page counts invokes as the bound does, and has each method that ran", () => {
  const program = compileText(
    "Steps",
    `package t;
    public class Steps {
      static volatile int mode;
      static int leaf(int x) { return x + mode; }
      static int twice(int x) { return leaf(x) + leaf(x + 1); }
      static int rare(int x) { return x * x * x * x * x; }
      static int usual(int x) { return x; }
      static int step(int x) { return twice(x) + (x > 99 ? rare(x) : usual(x)); }
      public static void main(String[] arguments) { for (int i = 0; i < 10; i++) mode = step(i); }
    }`,
  );
  const words = [program.classes, "--main", "t.Steps", "--entry", "step", "--set", "cache-policy=none"];
  const [bound] = reportOf(["wcet", ...words]).json.entries;
  const { url, json } = reportOf(["run", ...words]);
  const [run] = json.entries;
  return withPage(url, async (page) => {
    assert.equal(await cardText(page, "Observed maximum"), `${grouped(run.max_cycles)} cycles`);
    assert.equal(await cardText(page, "Bound over observed"), (bound.bound / run.max_own_cycles).toFixed(2));
    const rows = Object.fromEntries((await allRows(page, "observed")).map((row) => [row.Method.slice("t.Steps.".length), row]));
    assert.deepEqual(Object.keys(rows).sort(), ["leaf", "rare", "step", "twice", "usual"]);
    for (const name of ["leaf", "twice"]) assert.equal(rows[name]["Mean cycles"], rows[name]["Cycles on the worst path"], name);
    assert.equal(sum(Object.values(rows).map((row) => row["Mean cycles"])), run.total_cycles / run.calls);
    assert.equal(sum(Object.values(rows).map((row) => row["Cycles on the worst path"])), bound.bound_with_reload - bound.slack);
    await box(page, "observed", "twice").click();
    assert.match(await page.locator("#source").textContent(), /give jopt run its folder with --source-path/);
  });
});

test("a profile shows beside the bound of the code that it measured", () => {
  const { folder } = reportOf(["run", ...onDemo, "--write-profile", "profile.json"]);
  const { url, json } = reportOf(["optimize", ...onDemo, ...step, "--profile", path.join(folder, "profile.json"), "--no-check", "-o", "a.jar"]);
  return withPage(url, async (page) => {
    assert.ok(await page.getByRole("heading", { name: "the mean of 400 calls" }).isVisible());
    const worst = sum((await allRows(page, "observed")).map((row) => row["Cycles on the worst path"]));
    assert.ok(worst > json.entries[0].bound);
  });
});

test("namesakes are told apart, and code without lines says what to do", () => {
  const program = compileText(
    "Twins",
    `package t;
    public class Twins {
      static int g(int x) { for (int i = 0; i < 3; i++) x *= x; return x; }
      static int g(int x, int y) { for (int i = 0; i < 5; i++) x *= y; return x; }
      public static int step(int x) { return g(x) + g(x, x); }
    }`,
    "-g:none",
  );
  return withPage(reportOf(["wcet", program.classes, "--entry", "t.Twins.step"]).url, async (page) => {
    assert.deepEqual((await allRows(page, "loops")).map((row) => [row.In, row.Iterations]), [["t.Twins.g(II)I", 5], ["t.Twins.g(I)I", 3]]);
    await page.locator(`${tableNamed("loops")} td button`).last().click();
    assert.match(await page.locator("#source").textContent(), /javac -g.*up to 3 iterations, derived(?!.*up to 5)/s);
  });
});

test("names and source stay text, and made names are explained", () => {
  const line = `x = 1; /* </script><script>console.error("out")</script> <!-- &amp; '\\ */ }`;
  const program = compileText("Odd", `package t; public class Odd { int x; public Odd() {\n${line}\n}`);
  const { url } = reportOf(["wcet", program.classes, "--source-path", program.sources, "--entry", "t.Odd.<init>"]);
  return withPage(`${url}#line=nowhere:1&entry=none&zoom=worst.9&decision=7&sort-lines=x`, async (page) => {
    assert.equal(await page.locator("h1").textContent(), "t.Odd.<init>");
    assert.match(await page.locator("[data-name=names]").textContent(), /Odd\.<init>A constructor/);
    await box(page, "worst", "Odd.").click();
    assert.ok((await page.locator("#source").textContent()).includes(line));
    assert.equal(await page.locator("script").count(), 2);
  });
});
