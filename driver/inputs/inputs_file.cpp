#include "driver/inputs/inputs_file.h"

#include <fmt/format.h>

#include <deque>
#include <regex>
#include <sstream>

#include "classfile/model/descriptor.h"
#include "classfile/model/names.h"
#include "driver/cli/quantities.h"
#include "driver/inputs/recording.h"
#include "driver/inputs/values.h"
#include "support/error.h"
#include "support/files.h"
#include "support/spelling.h"
#include "support/text.h"
#include "targets/description/description.h"
#include "witness/genes.h"

namespace jopt {
namespace {

class InputsReader {
 public:
  InputsReader(std::filesystem::path file, const Application& application)
      : file_(std::move(file)), application_(application) {}

  Inputs read() && {
    std::istringstream text(readTextFile(file_));
    std::size_t number = 0;
    for (std::string line; std::getline(text, line);) {
      ++number;
      try {
        split(line);
        if (!words_.empty()) readLine();
        if (!words_.empty()) throw BadInput(fmt::format("did not expect '{}'", words_.front()));
      } catch (const BadInput& error) {
        throw BadInput(fmt::format("{}:{}: {}", file_.string(), number, error.what()));
      }
    }
    if (inputs_.calls.empty() && inputs_.readings.empty() && inputs_.interrupts.empty())
      throw BadInput(fmt::format("{}: has no call, reading or interrupt", file_.string()));
    return std::move(inputs_);
  }

 private:
  /// A comma separates only with a space after it, since `1,5` could be one number.
  void split(const std::string& line) {
    static const std::regex word(R"re(#.*|"([^"]*)"|[\[\]=]|[^\s\[\]=(]*\([^\s]*|[^\s\[\]=]+)re");
    for (std::sregex_iterator found(line.begin(), line.end(), word); found != std::sregex_iterator();
         ++found) {
      std::string text = (*found)[1].matched ? found->str(1) : found->str();
      if (found->str().starts_with('#')) break;
      if (!(*found)[1].matched && text.ends_with(',')) text.pop_back();
      if (!text.empty()) words_.push_back(std::move(text));
    }
  }

  std::string take(std::string_view expected) {
    if (words_.empty()) throw BadInput(fmt::format("expected {}", expected));
    std::string word = std::move(words_.front());
    words_.pop_front();
    return word;
  }

  bool accept(std::string_view keyword) {
    const bool isThere = !words_.empty() && inLowerCase(words_.front()) == keyword;
    if (isThere) words_.pop_front();
    return isThere;
  }

  void expect(std::string_view keyword) {
    if (!accept(keyword)) throw BadInput(fmt::format("expected '{}'", keyword));
  }

  std::uint64_t cyclesOf(const std::string& time) const {
    const std::optional<std::uint64_t> cycles = time == "0" || time.ends_with('s')
                                                    ? parseCycles(time, application_.target.clockHertz())
                                                    : std::nullopt;
    if (!cycles)
      throw BadInput(
          fmt::format("'{}' is not a time with its unit, such as 250us, 1.5ms or 5000cycles", time));
    return *cycles;
  }

  std::uint64_t takeTime() {
    std::string time = take("a time");
    for (const char* unit : {"cycles", "us", "ms", "s"}) time += accept(unit) ? unit : "";
    return cyclesOf(time);
  }

  void readLine() {
    if (accept("call")) return readCall();
    if (accept("read")) return readReadings();
    if (accept("interrupt")) return readInterrupt();
    if (!accept("cache"))
      throw BadInput(fmt::format("a line starts with call, read, interrupt or cache, and not with '{}'",
                                 words_.front()));
    cache_ = CacheState{{}};
    if (accept("empty")) return;
    do cache_->methods.push_back(&application_.method(take("'empty' or methods")));
    while (!words_.empty());
  }

  void addValues(const std::string& word, char letter, std::vector<std::int64_t>& values) const {
    constexpr std::int64_t mostRepeats = 100'000'000;
    const std::size_t star = word.find('*');
    const std::int64_t count =
        star == std::string::npos ? 1 : parseWholeNumber(word.substr(star + 1)).value_or(0);
    if (count < 1 || count > mostRepeats)
      throw BadInput(fmt::format("in '{}', expected a count after the *", word));
    values.insert(values.end(), count, parseValue(word.substr(0, star), letter));
  }

  void readCall() {
    CallInputs& call =
        inputs_.calls.emplace_back(CallInputs{&application_.method(take("a method")), {}, cache_});
    for (const Symbol parameter : signatureOf(call.method->descriptor).parameters) {
      const std::string expected =
          fmt::format("argument {} of {}", call.arguments.size() + 1, fullName(call.method->ref()));
      Argument& argument = call.arguments.emplace_back();
      if (accept("_")) continue;
      if (!canBeGiven(parameter))
        throw BadInput(fmt::format("{} is an object, which only the program can give: write _", expected));
      if (parameter.view().size() == 1) {
        argument = {Argument::Kind::Number, {parseValue(take(expected), parameter.view().back())}};
        continue;
      }
      argument.kind = Argument::Kind::Array;
      expect("[");
      while (!accept("]")) addValues(take("']'"), parameter.view().back(), argument.values);
    }
  }

  InputSource sourceNamed(const std::string& typed) const {
    if (const std::optional<std::int64_t> number = parseWholeNumber(typed)) {
      const Address address = static_cast<Address>(parseValue(typed, 'I')) & Environment::addressMask;
      if (address < application_.target.description().image->memoryWords)
        throw BadInput(fmt::format("{} is in main memory; a device's address is negative", *number));
      return {address};
    }
    const std::size_t dot = typed.rfind('.');
    if (dot == std::string::npos)
      throw BadInput(fmt::format("'{}' is neither an address nor a field such as app.Sensor.value", typed));
    std::vector<std::string> names;
    for (const Field& field : classNamed(application_.program, typed.substr(0, dot)).fields) {
      if (names.emplace_back(field.name.str()) != typed.substr(dot + 1)) continue;
      const bool isInput = field.flags.has(Flag::Volatile) ||
                           application_.target.semantics().isHardwareField(application_.program, field) ||
                           NamePatterns(application_.usage.volatilePatterns).matches(field.ref());
      if (!isInput || field.descriptor.view().size() != 1)
        throw BadInput(
            fmt::format("{} is not a number that is volatile, a device's, or named by --volatile", typed));
      return {0, &field};
    }
    throw BadInput(fmt::format("there is no field {}{}", typed, didYouMean(typed.substr(dot + 1), names)));
  }

  void readReadings() {
    Readings more{sourceNamed(take("an address or a field"))};
    if (accept("at")) more.times.push_back(takeTime());
    expect("=");
    if (more.times.empty() && accept("column")) {
      readRecording(more);
    } else {
      do addValues(take("a value"), more.source.letter(), more.values);
      while (!words_.empty());
    }
    auto all = std::ranges::find(inputs_.readings, more.source, &Readings::source);
    if (all == inputs_.readings.end()) all = inputs_.readings.insert(all, {more.source});
    all->values.insert(all->values.end(), more.values.begin(), more.values.end());
    all->times.insert(all->times.end(), more.times.begin(), more.times.end());
    if (!all->times.empty() && all->times.size() != all->values.size())
      throw BadInput("either each value of a source has its time, or none has");
    if (!std::ranges::is_sorted(all->times)) throw BadInput("the times of a source must not go back");
  }

  void readRecording(Readings& readings) {
    const std::string heading = take("a heading");
    expect("of");
    const std::filesystem::path recording = file_.parent_path() / take("a CSV file");
    const auto forEachCell = [&](const std::string& column, const auto& use) {
      for (const auto& [text, place] : readColumn(recording, column)) {
        try {
          use(text);
        } catch (const BadInput& error) {
          throw BadInput(fmt::format("{}: {}", place, error.what()));
        }
      }
    };
    forEachCell(heading, [&](const std::string& text) {
      readings.values.push_back(parseValue(text, readings.source.letter()));
    });
    if (!accept("at")) return;
    const std::string times = take("the heading of the times");
    expect("in");
    const std::string unit = take("a unit");
    forEachCell(times, [&](const std::string& text) { readings.times.push_back(cyclesOf(text + unit)); });
  }

  void readInterrupt() {
    constexpr std::int64_t interrupts = 32;
    const std::int64_t number = parseWholeNumber(take("its number")).value_or(-1);
    if (number < 0 || number >= interrupts) throw BadInput("expected the number of an interrupt");
    TimedInterrupt& interrupt =
        inputs_.interrupts.emplace_back(TimedInterrupt{static_cast<unsigned>(number)});
    const bool hasStart = accept("at");
    if (hasStart) interrupt.time = takeTime();
    if (accept("every")) interrupt.period = takeTime();
    if (!hasStart && interrupt.period == 0) throw BadInput("expected 'at TIME', 'every TIME' or both");
    if (!hasStart) interrupt.time = interrupt.period;
  }

  std::filesystem::path file_;
  const Application& application_;
  std::deque<std::string> words_;
  std::optional<CacheState> cache_;
  Inputs inputs_;
};

}  // namespace

Inputs readInputs(const std::filesystem::path& file, const Application& application) {
  return InputsReader(file, application).read();
}

}  // namespace jopt
