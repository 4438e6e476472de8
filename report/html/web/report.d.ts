// The data in the page, as page.cpp writes it. Methods, files, origins and codes are named by their index in
// the report's lists, and -1 is none.

/** Cycles of execution, of calls and of cache misses. */
type Split = [number, number, number];

interface Origin {
  method: number;
  file: number;
  line: number;
  /** The call that was inlined. */
  caller: number;
}

interface PathNode {
  method: number;
  site: number;
  calls: number;
  self: Split;
  total: Split;
  children: PathNode[];
}

interface Code {
  text: string[];
  origins: number[];
  blocks: { begin: number; end: number; to: number[]; handlers: number[] }[];
}

interface Timing {
  method: number;
  code: number;
  calls: number;
  self: Split;
  counts: number[];
  cycles: number[];
}

interface LineCost {
  origin: number;
  cycles: number;
  /** In percent. */
  criticality: number;
}

interface Loop {
  origin: number;
  method: number;
  limit: number;
  /** Of a loop that is bounded by its time. */
  time?: string;
  from: string;
  iterations: number;
  cycles: number;
}

interface Analysis {
  bound: number;
  /** Exact even where a JavaScript number is not. */
  boundText: string;
  time: string;
  /** Of the known callers, which counts against a deadline. */
  reload: number;
  slack: number;
  stackWords: number;
  assumptions: string[];
  path: PathNode;
  timings: Timing[];
  /** The costliest first. */
  lines: LineCost[];
  loops: Loop[];
  locks: { origin: number; cycles: number }[];
}

interface Entry {
  method: number;
  now?: Analysis;
  before?: Analysis;
  deadline?: number;
  observed?: PathNode;
  observedMax?: number;
  caches?: { bytes: number; blocks: number; bound: number }[];
  /** Against a baseline: the bound, then its causes. */
  changes?: { name: string; before: number; after: number }[];
}

interface Decision {
  kind: string;
  method: number;
  origin: number;
  subject: string;
  applied: boolean;
  reason: string;
  gain: number;
  size: number;
}

interface Optimization {
  sizeBefore: number;
  sizeLimit: number;
  checked?: { proved: number; tested: number; unchecked: number; differing: number };
  curve: { size: number; bounds: number[] }[];
  decisions: Decision[];
}

interface JoptReport {
  command: string;
  target: string;
  clockHertz: number;
  cacheBytes: number;
  stackWords: number;
  codeSize: number;
  entries: Entry[];
  optimization?: Optimization;
  methods: string[];
  files: { name: string; text?: string }[];
  origins: Origin[];
  codes: Code[];
}

// What the scripts pass among themselves.

type Content = Node | string | false | undefined;

interface Column<Row> {
  title: string;
  /** Sorts the column, and is shown unless there is a `cell`. */
  value: (row: Row) => string | number;
  cell?: (row: Row) => Content;
}

/** A box of a flame graph. */
interface Frame {
  method: number;
  cycles: number;
  children: Frame[];
  /** Absent for inlined code, whose cycles are a part of its host's own. */
  call?: PathNode;
  /** The method whose code holds it. */
  host: number;
}

/** What the source and the bytecode show. */
interface Focus {
  analysis: Analysis;
  origin: number;
  host?: number;
}
