#include "targets/description/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/error.h"
#include "support/spelling.h"
#include "support/text.h"
#include "targets/description/parameters.h"
#include "targets/description/upgrade.h"

namespace jopt {
namespace {

/// One past the longest method that JOP can load.
constexpr unsigned missTableWords = 513;

Symbol describedClass(std::string name) {
  std::ranges::replace(name, '.', '/');
  return Symbol(name);
}

/// Applies the elements in order, so that a later one overrides an earlier one.
class DescriptionReader {
  using Element = DescriptionElement;

 public:
  DescriptionReader(const DescriptionText& text, const std::vector<std::string>& settings)
      : text_(text), parameters_(text, settings), symbols_(parameters_.symbols()) {}

  Description read() && {
    result_.name = text_.name;
    result_.parameters = parameters_.list();
    readClocks();
    readCache();
    readLimits();
    readArbiter();
    // Instructions are priced with the last <method-load>, wherever it stands.
    for (const Element& element : text_.elements) {
      if (element.tag == "method-load" && parameters_.admit(element)) readMethodLoad(element);
    }
    for (const Element& element : text_.elements) readElement(element);
    nameHandlers();
    if (result_.image) result_.limits.stackWords -= ImageFormat::stackRegisters;
    deriveTraits();
    return std::move(result_);
  }

 private:
  void deriveTraits() {
    const bool isJop = result_.image.has_value();
    result_.traits = {.runsOnJdk = result_.hasReflection,
                      .timeIsObservable = isJop,
                      .timingIsExact = isJop,
                      .stackIsSmall = isJop,
                      .collectorSeesLeftovers = isJop,
                      .indicesWrap = isJop,
                      .runsOnlyJava5 = isJop,
                      .hasKnownFaults = isJop};
  }

  void readElement(const Element& element) {
    using Reading = void (DescriptionReader::*)(const Element&);
    static const std::map<std::string, Reading> readings{
        {"parameter", nullptr},
        {"set", nullptr},
        {"method-load", nullptr},
        {"instruction", &DescriptionReader::readInstruction},
        {"accesses", &DescriptionReader::readAccesses},
        {"starts-cores", &DescriptionReader::readCoreStarters},
        {"handler", &DescriptionReader::readStatedHandler},
        {"fault", &DescriptionReader::readFault},
        {"semantics", &DescriptionReader::readSemantics},
        {"rewrite", &DescriptionReader::readRewrite},
        {"native", &DescriptionReader::readNative},
        {"image", &DescriptionReader::readImage},
        {"memory", &DescriptionReader::readMemory},
        {"runtime", &DescriptionReader::readRuntime},
        {"root", &DescriptionReader::readRoot},
        {"pinned", &DescriptionReader::readPinned},
        {"fixed-code", &DescriptionReader::readFixedCode},
        {"failure", &DescriptionReader::readFailure},
        {"threads", &DescriptionReader::readThreads},
        {"scopes", &DescriptionReader::readScopes},
        {"collector", &DescriptionReader::readCollector},
        {"fact", &DescriptionReader::readFact},
        {"hardware", &DescriptionReader::readHardware},
    };
    const auto found = readings.find(element.tag);
    if (found == readings.end()) {
      std::vector<std::string> tags;
      tags.reserve(readings.size());
      for (const auto& [tag, reading] : readings) tags.push_back(tag);
      element.fail(
          fmt::format("a description has no element '{}'{}", element.tag, didYouMean(element.tag, tags)));
    }
    if (found->second != nullptr && parameters_.admit(element)) (this->*found->second)(element);
  }

  /// The serial port divides the clock by a whole number, and samples each bit 16 times.
  void readClocks() {
    constexpr std::uint64_t samples = 16;
    const std::uint64_t hertz = parameters_.number("clock");
    const std::uint64_t baud = parameters_.has("baud") ? parameters_.number("baud") : 0;
    const std::uint64_t divisor =
        baud == 0 ? 0 : std::max<std::uint64_t>((hertz / baud + samples / 2) / samples, 1);
    result_.clocks = {hertz, samples * divisor};
  }

  void readCache() {
    if (!parameters_.has("cache-policy")) return;
    using Policy = MethodCache::Policy;
    static const std::map<std::string, Policy> policies{{"fifo", Policy::Fifo},
                                                        {"lru", Policy::Lru},
                                                        {"none", Policy::AlwaysMiss},
                                                        {"ideal", Policy::AlwaysHit}};
    const auto policy = policies.find(parameters_.word("cache-policy"));
    if (policy == policies.end()) parameters_.refuse("cache-policy", "which is no policy that jopt knows");

    MethodCache& cache = result_.cache;
    cache = {policy->second, count("cache-bytes"), count("cache-blocks")};
    if (cache.blocks == 0 || cache.bytes / 4 / cache.blocks == 0) {
      parameters_.refuse("cache-blocks", fmt::format("but a cache of {} bytes has only {} words to divide",
                                                     cache.bytes, cache.bytes / 4));
    }
  }

  void readLimits() {
    Limits& limits = result_.limits;
    limits = {count("method-bytes"), count("argument-words"), count("local-words"),
              count("stack-words"),  count("frame-words"),    count("instance-words")};
    if (result_.cache.bytes != 0) limits.methodBytes = std::min(limits.methodBytes, result_.cache.bytes - 4);
  }

  /// A formula knows no phase, so on several cores each of its accesses gets the longest wait.
  void readArbiter() {
    if (!parameters_.has("cores")) return;
    Arbiter& arbiter =
        result_.arbiter = {count("cores"), count("slot-cycles"), count("read-wait"), count("write-wait")};
    if (!arbiter.isShared()) return;
    if (arbiter.slot <= std::max(arbiter.readWait, arbiter.writeWait))
      parameters_.refuse("slot-cycles", "but a slot must be longer than the wait states");
    symbols_["r"] = static_cast<std::int64_t>(arbiter.longestWait(false));
    symbols_["w"] = static_cast<std::int64_t>(arbiter.longestWait(true));
  }

  void readAccesses(const Element& element) {
    element.allowOnly({"name", "first", "steps", "load"});
    const auto stepOf = [&](const std::string& word) {
      const std::optional<AccessPattern::Step> step = AccessPattern::Step::parse(word);
      if (!step) element.fail(fmt::format("'{}' is no access such as R2, W2 or R9/12", word));
      return *step;
    };
    AccessPattern pattern{cycles(element, "first")};
    for (const std::string& word : requiredWords(element, "steps")) pattern.steps.push_back(stepOf(word));
    if (element.find("load")) pattern.toLoad = stepOf(element.text("load"));
    std::map<std::shared_ptr<const Timing>, std::shared_ptr<const Timing>> patterned;
    for (const MachineOpcode opcode : opcodes(element, "name")) {
      std::shared_ptr<const Timing>& timing = result_.timings[opcode];
      if (!timing) continue;
      if (!patterned.contains(timing)) patterned[timing] = withPattern(*timing, pattern);
      timing = patterned[timing];
    }
  }

  std::shared_ptr<const Timing> withPattern(Timing timing, const AccessPattern& pattern) const {
    const Arbiter& arbiter = result_.arbiter;
    timing.accesses = pattern;
    if (!arbiter.isShared()) return std::make_shared<Timing>(std::move(timing));
    timing.dearest = 0;
    if (pattern.toLoad) timing.missTable.assign(missTableWords, 0);
    for (std::uint64_t phase = 0; phase < arbiter.period(); ++phase) {
      const std::uint64_t hit = arbiter.cyclesOf(pattern, phase);
      timing.paths.front() = timing.dearest = std::max(timing.dearest, hit);
      for (unsigned words = 0; pattern.toLoad && words < missTableWords; ++words)
        timing.missTable[words] =
            std::max(timing.missTable[words], arbiter.cyclesOf(pattern, phase, words) - hit);
    }
    return std::make_shared<Timing>(std::move(timing));
  }

  void readCoreStarters(const Element& element) {
    element.allowOnly({"class", "methods"});
    appendMethods(element, "methods", result_.runtime.coreStarters);
    appendMethods(element, "methods", result_.runtime.fixedCode);
  }

  void readMethodLoad(const Element& element) {
    element.allowOnly({"hit", "miss"});
    hitLoad_ = cycles(element, "hit");
    missLoads_ = withFormula(element, "miss", "n", [](const Formula& formula) {
      std::vector<std::uint64_t> loads(missTableWords);
      for (unsigned words = 0; words < missTableWords; ++words) loads[words] = formula.dearest(words);
      return loads;
    });
  }

  void readInstruction(const Element& element) {
    element.allowOnly({"name", "cycles", "per-word", "software", "missing"});
    std::shared_ptr<Timing> timing;
    if (!element.flag("missing")) {
      timing = withFormula(element, "cycles", "b", [&](const Formula& formula) { return tabulate(formula); });
      timing->isSoftware = element.flag("software");
      if (element.find("per-word")) timing->cyclesPerWord = cycles(element, "per-word");
    }
    for (const MachineOpcode opcode : opcodes(element, "name")) result_.timings[opcode] = timing;
  }

  std::shared_ptr<Timing> tabulate(const Formula& formula) const {
    auto timing = std::make_shared<Timing>();
    for (std::size_t path = 0; path < formula.pathCount(); ++path) {
      timing->paths.push_back(formula.evaluate(path, hitLoad_));
    }
    timing->dearest = formula.dearest(hitLoad_);
    if (timing->dearest == 0) throw BadInput("an instruction takes at least one cycle");
    if (!formula.usesVariable()) return timing;

    for (const std::uint64_t load : missLoads_) {
      const std::uint64_t least =
          timing->dearest + (timing->missTable.empty() ? 0 : timing->missTable.back());
      const std::uint64_t missing = formula.dearest(load);
      if (missing < least) throw BadInput("a miss must not cost less than a hit, or than a shorter method's");
      timing->missTable.push_back(missing - timing->dearest);
    }
    return timing;
  }

  void readStatedHandler(const Element& element) {
    element.allowOnly({"name", "cycles", "per-step", "method-words", "calls", "stack-words"});
    StatedHandler stated{.cycles = cycles(element, "cycles"),
                         .cyclesPerStep = cyclesOrZero(element, "per-step"),
                         .innerCalls = static_cast<unsigned>(cyclesOrZero(element, "calls")),
                         .stackWords = static_cast<unsigned>(cyclesOrZero(element, "stack-words"))};
    for (const std::string& words : requiredWords(element, "method-words")) {
      if (words.size() > 4 || words.find_first_not_of("0123456789") != std::string::npos) {
        element.fail(fmt::format("'{}' is no length of a method", words));
      }
      stated.methodWords.push_back(std::stoul(words));
    }
    for (const MachineOpcode opcode : opcodes(element, "name")) result_.statedHandlers[opcode] = stated;
  }

  void readFault(const Element& element) {
    element.allowOnly({"name", "null", "negative-index", "past-end", "late"});
    const FaultTiming fault{cyclesOrZero(element, "null"), cyclesOrZero(element, "negative-index"),
                            cyclesOrZero(element, "past-end"), lateCyclesOf(element)};
    for (const MachineOpcode opcode : opcodes(element, "name")) result_.faults[opcode] = fault;
  }

  /// A fault comes latest with the shortest wait.
  std::uint64_t lateCyclesOf(const Element& element) {
    const Formula::Values longest = std::exchange(symbols_, parameters_.symbols());
    const std::uint64_t late = cyclesOrZero(element, "late");
    symbols_ = longest;
    return late;
  }

  void readSemantics(const Element& element) {
    element.allowOnly({"class-initialisation", "reflection", "faults", "shared-fields",
                       "synchronized-methods", "iinc", "detects-null"});
    const auto either = [&](bool& fact, std::string_view attribute, std::string_view no,
                            std::string_view yes) {
      if (element.find(attribute)) fact = element.choice(attribute, {no, yes}) == 1;
    };
    either(result_.initialisesEagerly, "class-initialisation", "lazy", "eager");
    either(result_.hasReflection, "reflection", "no", "yes");
    either(result_.faultsAreExceptions, "faults", "hardware", "exceptions");
    either(result_.sharesPlainFields, "shared-fields", "volatile", "any");
    either(result_.locksSynchronizedMethods, "synchronized-methods", "lock-in-code", "lock-on-call");
    either(result_.expandsIinc, "iinc", "keep", "expand");
    if (!element.find("detects-null")) return;
    result_.detectsNull = {};
    for (const MachineOpcode opcode : opcodes(element, "detects-null")) result_.detectsNull[opcode] = true;
  }

  void readRewrite(const Element& element) {
    element.allowOnly({"name", "of", "to"});
    const auto from = static_cast<Opcode>(opcodes(element, "name").front());
    const MachineOpcode to = opcodes(element, "to").front();
    Rewrites& rewrites = result_.rewrites;
    const std::size_t operand = element.choice("of", {"reference", "two-words", "superclass"});
    if (operand == 2 ? from != Opcode::invokespecial : !isFieldAccess(from)) {
      element.fail(fmt::format("{} has no operand of that kind", element.text("name")));
    }
    if (operand == 2) {
      rewrites.superCall = to;
      return;
    }
    auto& family = operand == 0 ? rewrites.referenceField : rewrites.twoWordField;
    family[machineOpcode(from) - machineOpcode(Opcode::getstatic)] = to;
  }

  void readNative(const Element& element) {
    element.allowOnly({"class", "methods", "to", "effect"});
    const std::size_t effect =
        element.choice("effect", {"pure", "reinterpret", "read", "write", "frame", "invoke"});
    const NativeMethod native{opcodes(element, "to").front(), static_cast<Intrinsic>(effect)};
    Rewrites& rewrites = result_.rewrites;
    const Symbol owner = describedClass(element.text("class"));
    if (std::ranges::count(rewrites.nativeClasses, owner) == 0) rewrites.nativeClasses.push_back(owner);
    for (const std::string& name : requiredWords(element, "methods"))
      rewrites.natives[{owner, Symbol(name)}] = native;
  }

  void readImage(const Element& element) {
    element.allowOnly({"boot-class", "boot-method", "fault-class", "interpreted-initialiser-words"});
    result_.image = {
        .boot = {describedClass(element.text("boot-class")), Symbol(element.text("boot-method"))},
        .faultClass = describedClass(element.text("fault-class")),
        .interpretedInitialiserWords =
            static_cast<unsigned>(cycles(element, "interpreted-initialiser-words")),
        .memoryWords = count("memory-bytes") / 4,
        .scratchpadWords = count("scratchpad-bytes") / 4,
        .hasLockUnit = count("hardware-locks") != 0};
  }

  void readMemory(const Element& element) {
    element.allowOnly({"start", "words", "fill"});
    const auto numberIn = [&](std::string_view attribute) {
      const std::optional<std::int64_t> number = parseWholeNumber(element.text(attribute));
      if (!number || *number < INT32_MIN || *number > UINT32_MAX)
        element.fail(fmt::format("{} must be a number, such as 4096 or 0x80000", attribute));
      return static_cast<std::uint32_t>(*number);
    };
    const FurtherMemory memory{numberIn("start"), numberIn("words"),
                               static_cast<std::int32_t>(element.find("fill") ? numberIn("fill") : 0)};
    constexpr std::uint64_t firstOnChip = 1 << 22;
    if (!result_.image || memory.start < result_.image->memoryWords ||
        std::uint64_t{memory.start} + memory.words > firstOnChip)
      element.fail("further memory must lie above main memory and below 0x400000, both counted in words");
    result_.image->furtherMemories.push_back(memory);
  }

  void readRuntime(const Element& element) {
    element.allowOnly({"packages", "classes", "handler-class"});
    for (const std::string& name : element.words("classes"))
      result_.runtime.classes.insert(describedClass(name).str());
    for (const std::string& name : element.words("packages"))
      result_.runtime.packagePrefixes.push_back(describedClass(name + ".").str());
    if (const std::string* name = element.find("handler-class"))
      result_.runtime.handlerClass = describedClass(*name);
  }

  void readRoot(const Element& element) {
    element.allowOnly({"class", "methods", "concurrent"});
    const Symbol owner = describedClass(element.text("class"));
    for (const std::string& name : requiredWords(element, "methods")) {
      result_.runtime.roots.push_back({{owner, Symbol(name)}, element.flag("concurrent")});
    }
  }

  void readPinned(const Element& element) {
    element.allowOnly({"class", "methods", "layout"});
    appendMethods(element, "methods", result_.runtime.pinnedMethods);
    if (element.flag("layout"))
      result_.runtime.pinnedLayouts.push_back(describedClass(element.text("class")));
  }

  void readFixedCode(const Element& element) {
    element.allowOnly({"class", "methods"});
    appendMethods(element, "methods", result_.runtime.fixedCode);
  }

  void readFailure(const Element& element) {
    element.allowOnly({"class", "methods"});
    appendMethods(element, "methods", result_.runtime.failures);
  }

  /// A run and a bound know these methods by their calls, so they keep their code.
  void readThreads(const Element& element) {
    element.allowOnly({"class", "start", "wait", "fire", "place", "event-class", "bodies", "scheduler-class",
                       "device-class", "periodic-priority", "early-microseconds", "tick-microseconds",
                       "restore-words", "idle-words"});
    ThreadContract& threads = result_.threads.emplace(
        ThreadContract{.owner = describedClass(element.text("class")),
                       .start = methodIn(element, "start"),
                       .fire = methodIn(element, "fire"),
                       .place = methodIn(element, "place"),
                       .eventClass = describedClass(element.text("event-class")),
                       .schedulerClass = describedClass(element.text("scheduler-class")),
                       .deviceClass = describedClass(element.text("device-class")),
                       .periodicPriority = static_cast<std::int64_t>(cycles(element, "periodic-priority")),
                       .earlyMicroseconds = cycles(element, "early-microseconds"),
                       .tickMicroseconds = std::max<std::uint64_t>(cycles(element, "tick-microseconds"), 1),
                       .restoreWords = cycles(element, "restore-words"),
                       .idleWords = cycles(element, "idle-words"),
                       .areFixed = parameters_.has("fixed-threads") && count("fixed-threads") != 0});
    appendMethods(element, "wait", threads.waits);
    for (const std::string& name : element.words("bodies")) threads.bodies.emplace_back(name);
    for (const char* role : {"start", "wait", "fire", "place"})
      appendMethods(element, role, result_.runtime.fixedCode);
  }

  void readScopes(const Element& element) {
    element.allowOnly({"class", "enter", "lend"});
    result_.scopes = {methodIn(element, "enter"), methodIn(element, "lend")};
    for (const char* role : {"enter", "lend"}) appendMethods(element, role, result_.runtime.fixedCode);
  }

  void readCollector(const Element& element) {
    element.allowOnly({"class", "start", "concurrent", "handle-words", "words-per-handle", "per-word",
                       "per-handle", "characters", "stack-words"});
    result_.collector = {.start = methodIn(element, "start"),
                         .concurrent = methodIn(element, "concurrent"),
                         .isRuledOut = parameters_.has("collections") && count("collections") == 0,
                         .handleWords = cycles(element, "handle-words"),
                         .wordsPerHandle = cycles(element, "words-per-handle"),
                         .cyclesPerWord = cycles(element, "per-word"),
                         .cyclesPerHandle = cycles(element, "per-handle"),
                         .characters = cycles(element, "characters"),
                         .stackWords = cycles(element, "stack-words")};
    if (result_.collector->wordsPerHandle <= result_.collector->handleWords)
      element.fail("words-per-handle must be more than handle-words");
    for (const char* role : {"start", "concurrent"}) appendMethods(element, role, result_.runtime.fixedCode);
  }

  void readHardware(const Element& element) {
    element.allowOnly({"class", "registers", "makes-handles", "makes-arrays"});
    RuntimeContract& runtime = result_.runtime;
    if (element.flag("registers")) runtime.hardwareClasses.push_back(describedClass(element.text("class")));
    appendMethods(element, "makes-handles", runtime.handleMakers);
    appendMethods(element, "makes-arrays", runtime.hardwareArrayMakers);
  }

  void readFact(const Element& element) {
    element.allowOnly({"line", "code"});
    const std::size_t colon = element.place.rfind(':');
    const std::filesystem::path file = element.place.substr(0, colon);
    const FactSource source{Symbol(file.filename().string()),
                            static_cast<std::uint32_t>(std::stoul(element.place.substr(colon + 1)))};
    result_.facts.push_back({element.text("line"), element.words("code"), source});
  }

  void nameHandlers() {
    for (unsigned opcode = 0; opcode < result_.timings.size(); ++opcode) {
      if (!result_.timings[opcode] || !result_.timings[opcode]->isSoftware) continue;
      result_.runtime.handlerNames[opcode] = Symbol(fmt::format("f_{}", machineOpcodeName(opcode)));
    }
  }

  static MemberName methodIn(const Element& element, std::string_view attribute) {
    return {describedClass(element.text("class")), Symbol(element.text(attribute))};
  }

  /// `*` stands for any class or any method.
  static void appendMethods(const Element& element, std::string_view attribute,
                            std::vector<MemberName>& names) {
    const std::string& owner = element.text("class");
    for (const std::string& name : element.words(attribute)) {
      names.push_back(
          {owner == "*" ? Symbol() : describedClass(owner), name == "*" ? Symbol() : Symbol(name)});
    }
  }

  static std::vector<std::string> requiredWords(const Element& element, std::string_view attribute) {
    std::vector<std::string> words = element.words(attribute);
    if (words.empty()) element.fail(fmt::format("<{}> needs the attribute '{}'", element.tag, attribute));
    return words;
  }

  /// A list of names, in which `first..last` stands for a run of opcodes.
  static std::vector<MachineOpcode> opcodes(const Element& element, std::string_view attribute) {
    std::vector<MachineOpcode> result;
    for (const std::string& word : requiredWords(element, attribute)) {
      const std::size_t dots = word.find("..");
      const unsigned first = opcode(element, word.substr(0, dots));
      const unsigned last = dots == std::string::npos ? first : opcode(element, word.substr(dots + 2));
      if (last < first) element.fail(fmt::format("the opcodes '{}' are in the wrong order", word));
      for (unsigned each = first; each <= last; ++each) result.push_back(each);
    }
    return result;
  }

  static MachineOpcode opcode(const Element& element, const std::string& name) {
    if (const auto found = machineOpcodeNamed(name)) return *found;
    std::vector<std::string> names;
    for (unsigned each = 0; each < 256; ++each) {
      if (!machineOpcodeName(each).empty()) names.emplace_back(machineOpcodeName(each));
    }
    element.fail(fmt::format("there is no instruction '{}'{}", name, didYouMean(name, names)));
  }

  template <class Use>
  std::invoke_result_t<Use, Formula> withFormula(const Element& element, std::string_view attribute,
                                                 std::string_view variable, const Use& use) const {
    const std::string& text = element.text(attribute);
    try {
      return use(Formula(text, symbols_, variable));
    } catch (const BadInput& error) {
      element.fail(fmt::format("in {}=\"{}\", {}", attribute, text, error.what()));
    }
  }

  std::uint64_t cycles(const Element& element, std::string_view attribute) const {
    return withFormula(element, attribute, {}, [](const Formula& formula) { return formula.dearest(); });
  }

  std::uint64_t cyclesOrZero(const Element& element, std::string_view attribute) const {
    return element.find(attribute) ? cycles(element, attribute) : 0;
  }

  unsigned count(std::string_view parameter) const { return parameters_.number(parameter); }

  const DescriptionText& text_;
  ParameterValues parameters_;
  Formula::Values symbols_;
  std::uint64_t hitLoad_ = 0;
  std::vector<std::uint64_t> missLoads_;
  Description result_;
};

}  // namespace

Description readDescription(const std::string& nameOrFile, const std::vector<std::string>& settings) {
  DescriptionText text = readDescriptionText(nameOrFile);
  upgradeFirstRelease(text);
  Description description = DescriptionReader(text, settings).read();
  description.source = nameOrFile;
  description.settings = settings;
  return description;
}

}  // namespace jopt
