#include "driver/legacy/legacy_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "driver/cli/quantities.h"
#include "support/error.h"
#include "support/files.h"
#include "support/properties.h"
#include "support/spelling.h"
#include "support/text.h"

namespace jopt {
namespace {

constexpr int deepestLegacyReference = 16;

std::optional<bool> truthOf(const std::string& word) {
  const std::string lower = inLowerCase(word);
  if (lower == "true" || lower == "yes" || lower == "y") return true;
  if (lower == "false" || lower == "no" || lower == "n") return false;
  return std::nullopt;
}

/// The class in `a.Main.main` or `a/Main#main([Ljava/lang/String;)V`, and nothing for `main` alone. Null for
/// other names.
std::optional<std::string> classOfMainMethod(std::string name) {
  name.resize(std::min(name.find('('), name.size()));
  if (name == "main" || name == "#main") return "";
  if (!name.ends_with(".main") && !name.ends_with("#main")) return std::nullopt;
  return name.substr(0, name.size() - std::string_view(".main").size());
}

BadInput cannotHonour(std::string_view name, std::string_view value) {
  return BadInput(fmt::format("jopt cannot honour --{} {}; see \"Moving from JCopter and WCA\" in the manual",
                              name, value));
}

}  // namespace

LegacyOptions::LegacyOptions(Invocation& invocation, LegacyTool tool, const Options& native)
    : arguments_(invocation.arguments()), tool_(tool) {
  const std::vector<std::string>& words = arguments_.operands();
  std::vector<std::string> classes;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at] == "--" || words[at] == "-") continue;
    if (words[at].starts_with('@')) {
      readProperties(arguments_.resolve(words[at].substr(1)));
    } else if (words[at].starts_with('-')) {
      at = readOption(words, at, native);
    } else {
      classes.push_back(words[at]);
    }
  }
  judge(invocation.console());
  findMainClass(classes.empty() ? "" : classes.front());
  if (!classes.empty()) roots_.assign(classes.begin() + 1, classes.end());
}

void LegacyOptions::readProperties(const std::filesystem::path& file) {
  for (const auto& [key, value, line] : parseProperties(readTextFile(file))) {
    if (key.starts_with("log4j.")) continue;
    const LegacyOption* option = findLegacyOption(key);
    if (!option) variables_[key] = fmt::format("{}:{}", file.string(), line);
    values_[option ? option->name : key] = withoutBlanksAround(value);
  }
}

/// Returns the position of the option's last word.
std::size_t LegacyOptions::readOption(const std::vector<std::string>& words, std::size_t at,
                                      const Options& native) {
  const std::string& word = words[at];
  const std::string name = word.substr(word.starts_with("--") ? 2 : 1);
  const auto takeValue = [&]() -> std::string {
    ++at;
    if (at == words.size() || (words[at].starts_with('-') && words[at] != "-"))
      throw BadInput(fmt::format("{} needs a value", word));
    return words[at] == "''" || words[at] == "\"\"" ? "" : words[at];
  };
  // In a group, both `--opt.no-cleanup-cp` and `--no-opt.cleanup-cp` deny.
  const std::string_view ungrouped = withoutLegacyGroup(name);
  const bool isDenied = ungrouped.starts_with("no-");
  const LegacyOption* option = findLegacyOption(isDenied ? ungrouped.substr(3) : std::string_view(name));
  if (!option) {
    const auto own =
        std::ranges::find(native, std::string_view(name).substr(0, name.find('=')), &Option::name);
    if (own == native.end())
      throw BadInput(fmt::format("unknown option {}{}", word, didYouMean(word, legacyOptionNames())));
    passedOn_.push_back("--" + name);
    if (own->name == name && !own->value.empty()) passedOn_.back() += '=' + takeValue();
  } else if (isOfOtherTool(*option)) {
    throw BadInput(
        fmt::format("{} is an option of {} only", word, tool_ == LegacyTool::Wca ? "jcopter" : "wca"));
  } else if (option->isFlag()) {
    const bool hasValue = !isDenied && at + 1 < words.size() && truthOf(words[at + 1]).has_value();
    values_[option->name] = hasValue ? takeValue() : fmt::to_string(!isDenied);
  } else if (isDenied) {
    values_.erase(option->name);
  } else {
    values_[option->name] = takeValue();
  }
  return at;
}

/// The operand names the class, with or without its method. `--mm` names the method, with or without its
/// class.
void LegacyOptions::findMainClass(const std::string& operand) {
  const std::optional<std::string> ofOption = classOfMainMethod(value("mm"));
  if (!ofOption) throw cannotHonour("mm", value("mm"));
  mainClass_ = operand.empty() ? *ofOption : classOfMainMethod(operand).value_or(operand);
  if (mainClass_.empty()) throw BadInput("no main class is given");
  std::ranges::replace(mainClass_, '/', '.');
}

void LegacyOptions::judge(Console& console) const {
  for (const auto& [key, place] : variables_) {
    const std::string reference = "${" + key + "}";
    const auto usesIt = [&](const auto& entry) { return entry.second.find(reference) != std::string::npos; };
    if (std::ranges::any_of(values_, usesIt)) continue;
    throw BadInput(
        fmt::format("{}: unknown option {}{}", place, key, didYouMean("--" + key, legacyOptionNames())));
  }
  std::vector<std::string> ignored;
  for (const auto& [name, given] : values_) {
    const LegacyOption* option = findLegacyOption(name);
    if (!option) continue;
    // One file of properties may serve both tools.
    if (option->treatment == LegacyOption::Treatment::Meaningless || isOfOtherTool(*option)) {
      ignored.push_back("--" + name);
    } else if (option->treatment == LegacyOption::Treatment::OnlyDefault) {
      const std::string meant = option->isFlag() ? fmt::to_string(flag(name)) : value(name);
      if (meant != option->defaultValue) throw cannotHonour(name, meant);
    }
  }
  if (ignored.empty()) return;
  console.message("note", fmt::format("ignoring what means nothing here: {}", fmt::join(ignored, " ")));
}

bool LegacyOptions::flag(std::string_view name) const {
  if (const std::optional<bool> truth = truthOf(value(name))) return *truth;
  throw BadInput(fmt::format("{} is true or false, not '{}'", name, value(name)));
}

std::vector<std::string> LegacyOptions::list(std::string_view name) const {
  std::vector<std::string> parts = splitAt(value(name), ',');
  std::ranges::transform(parts, parts.begin(), withoutBlanksAround);
  std::erase(parts, "");
  return parts;
}

/// What is given comes first, then the environment for a `${name}`, and then the default.
std::string LegacyOptions::expanded(std::string_view name, int depth) const {
  const LegacyOption* option = findLegacyOption(name);
  const auto given = values_.find(option ? std::string_view(option->name) : name);
  const char* const inEnvironment = depth > 0 ? std::getenv(std::string(name).c_str()) : nullptr;
  if ((given == values_.end() && !inEnvironment && !option) || depth == deepestLegacyReference) {
    throw BadInput(fmt::format("${{{}}} has no value", name));
  }
  std::string text = given != values_.end() ? given->second
                     : inEnvironment        ? inEnvironment
                                            : option->defaultValue;
  for (std::size_t begin = 0; (begin = text.find("${", begin)) != std::string::npos;) {
    const std::size_t end = text.find('}', begin);
    if (end == std::string::npos) break;
    const std::string replacement = expanded(text.substr(begin + 2, end - begin - 2), depth + 1);
    text.replace(begin, end + 1 - begin, replacement);
    begin += replacement.size();
  }
  return text;
}

bool LegacyOptions::passesOn(std::string_view option) const {
  const std::string start = fmt::format("--{}=", option);
  return std::ranges::any_of(passedOn_, [&](const std::string& word) { return word.starts_with(start); });
}

std::vector<std::string> LegacyOptions::processorWords() const {
  const std::string model = inLowerCase(value("wcet-model"));
  if (model == "jvm") return {"--target=jvm"};
  if (model != "jop") throw cannotHonour(has("wcet-model") ? "wcet-model" : "arch", value("wcet-model"));

  std::vector<std::string> words;
  if (flag("jop-cmp"))
    words.insert(words.end(),
                 {"--set=cores=" + value("jop-cmp-cpus"), "--set=slot-cycles=" + value("jop-cmp-timeslot")});
  if (has("jop-rws")) words.push_back("--set=read-wait=" + value("jop-rws"));
  if (has("jop-wws")) words.push_back("--set=write-wait=" + value("jop-wws"));
  if (has("cache-blocks")) words.push_back("--set=cache-blocks=" + value("cache-blocks"));
  if (has("cache-size-words")) {
    const std::optional<std::uint64_t> size = parseBytes(value("cache-size-words"));
    if (!size || *size > UINT32_MAX) throw cannotHonour("cache-size-words", value("cache-size-words"));
    words.push_back(fmt::format("--set=cache-bytes={}", 4 * *size));
  }

  const std::string cache = inLowerCase(value("cache-impl"));
  const std::string approximation = inLowerCase(value("ipet-cache-approx"));
  if (cache == "no_method_cache" || approximation == "always_miss") {
    words.emplace_back("--set=cache-policy=none");
  } else if (approximation != "all_fit_regions" && approximation != "all_fit_cost" &&
             approximation != "all_fit_simple") {
    throw cannotHonour("ipet-cache-approx", value("ipet-cache-approx"));
  } else if (cache == "lru_varblock_cache") {
    words.emplace_back("--set=cache-policy=lru");
  } else if (cache != "fifo_varblock_cache") {
    throw cannotHonour("cache-impl", value("cache-impl"));
  }
  return words;
}

std::vector<std::string> LegacyOptions::sharedWords() const {
  std::vector<std::string> words = splitAt(value("classpath"), ':');
  words.push_back("--main=" + mainClass_);
  for (const std::string& folder : splitAt(value("sp"), ':')) {
    // JOP's Makefile lists folders that a project need not have.
    if (exists(arguments_.resolve(folder))) words.push_back("--source-path=" + folder);
  }
  for (const std::string& root : roots_) words.push_back("--keep=" + root);
  for (const std::string& root : list("roots")) words.push_back("--keep=" + root);
  for (std::string& word : processorWords()) words.push_back(std::move(word));
  words.insert(words.end(), passedOn_.begin(), passedOn_.end());
  return words;
}

}  // namespace jopt
