// The data in the page, as page.cpp writes it. Methods, files, origins and codes are named by their index in
// the report's lists, and -1 is none.

/** Cycles of execution, of calls and of cache misses. */
type Split = [number, number, number];

interface Place {
  file: number;
  line: number;
}

interface Origin extends Place {
  method: number;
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

interface MethodTotal {
  method: number;
  calls: number;
  self: Split;
}

/** The lists go by instruction. */
interface Timing extends MethodTotal {
  code: number;
  counts: number[];
  cycles: number[];
  calleeCycles: number[];
}

interface LineCost {
  origin: number;
  cycles: number;
  /** The part of `cycles` that loads the method into the cache. */
  load: number;
  /** With all that the line calls. */
  total: number;
  /** In percent. */
  criticality: number;
}

interface Loop {
  origin: number;
  /** The method that holds it, and its first instruction there. */
  method: number;
  header: number;
  /** Of the source's body, in one entry. */
  iterations: number;
  unrolled: number;
  /** Of a loop that is bounded by its time. */
  time?: string;
  from: string;
  cycles: number;
  oneIteration: number;
}

interface Analysis {
  bound: number;
  /** Exact even where a JavaScript number is not. */
  boundText: string;
  time: string;
  entryCall: number;
  callerReload: number;
  slack: number;
  stackWords: number;
  assumptions: string[];
  path: PathNode;
  timings: Timing[];
  /** The costliest first. */
  lines: LineCost[];
  /** The application's lines, by their totals. */
  ranking: LineCost[];
  loops: Loop[];
  locks: { origin: number; method: number; cycles: number }[];
}

interface Deadline {
  cycles: number;
  time: string;
  isMet: boolean;
  /** To either side. */
  margin: number;
  marginTime: string;
  /** These two count against it, beside the bound. */
  reload: number;
  collection: number;
}

interface CacheVariant {
  bytes: number;
  blocks: number;
  bound: number;
}

interface Entry {
  method: number;
  now?: Analysis;
  before?: Analysis;
  deadline?: Deadline;
  urgency?: [boolean, number];
  /** All calls of a run together. */
  observed?: PathNode;
  longestCall?: { cycles: number; ownCycles: number };
  caches?: CacheVariant[];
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
  hasSourcePath: boolean;
  entries: Entry[];
  optimization?: Optimization;
  methods: string[];
  files: { name: string; path: string; text?: string; lacksLines?: boolean }[];
  origins: Origin[];
  codes: Code[];
}

// What the scripts pass among themselves.

type Content = Node | string | false | undefined;

/** Changes to the address. An empty value removes its key. */
type Choices = Record<string, string | number | undefined>;

interface Column<Row> {
  title: string;
  /** Sorts the column, and is shown unless `cell` gives something. */
  value: (row: Row) => string | number | undefined;
  cell?: (row: Row) => Content;
}

interface TableOptions<Row> {
  /** Further rows are held back until they are asked for. */
  limit?: number;
  filter?: (row: Row) => boolean;
  classOf?: (row: Row) => string;
  /** Those of the address on which the two functions depend. */
  keys?: string[];
}

/** A box of a flame graph. */
interface Frame {
  method: number;
  /** The method whose code holds it. */
  host: number;
  /** The origin of the call, and the method whose code has that. */
  site: number;
  caller?: number;
  cycles: number;
  children: Frame[];
  /** Absent for inlined code, whose cycles are a part of its host's own. */
  call?: PathNode;
}

interface FlameGraph {
  name: string;
  root: Frame;
  slack: number;
  /** The calls of the entry that the cycles add up. */
  runs: number;
  /** Where its boxes lead. */
  analysis?: Analysis;
}

/** What the source and the bytecode show. */
interface Focus extends Place {
  analysis?: Analysis;
  /** The name of the method that was asked for, which `timing` is if the analysis has it. */
  host?: string;
  timing?: Timing;
  at: number;
}
