// Explains the names of methods that nobody wrote.

/** A name gets the first meaning that fits it. @type {[RegExp, string][]} */
const madeNames = [
  [/\.<init>$/, "A constructor."],
  [/\.<clinit>$/, "The initialiser of a class's static fields."],
  [/^com\.jopdesign\.sys\.JVM\.f_/, "A method of JOP's runtime that does the work of the bytecode in its name."],
  [/^jopt\./, "Code that jopt brings, such as its own arithmetic."],
  [/\.lambda\$/, "The body of a lambda, in the method that it is named for."],
  [/\$Lambda\d+\./, "A class that jopt made for a lambda, in the method that it is named for."],
  [/\$Methods\./, "A static or default method of an interface, which jopt moved to a class."],
  [/\.access\$\d+$/, "The Java compiler's way to a private member of another class."],
  [
    /\$\d+$/,
    "A method that jopt made. Mostly it comes from the one that it is named for, as a copy for constant arguments " +
      "(`specialise`) or as a part that was split off (`split`). The number only tells them apart.",
  ],
  [/\$\d+\.[^.]*$/, "A method of an anonymous class, which the Java compiler numbers."],
];

/** Empty if the page has no such name. */
function namesSection() {
  /** @type {Map<string, string>} */
  const examples = new Map();
  report.methods.forEach((_, method) => {
    const meaning = madeNames.find(([pattern]) => pattern.test(plainName(method)))?.[1];
    if (meaning && !examples.has(meaning)) examples.set(meaning, shortName(method));
  });
  const items = [...examples].flatMap(([meaning, name]) => [element("dt", "", element("code", "", name)), element("dd", "", prose(meaning))]);
  return items.length > 0 && section("names", "Names that are not in the source", element("dl", "", ...items));
}
