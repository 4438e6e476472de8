#include "driver/legacy/legacy_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "driver/cli/quantities.h"
#include "driver/legacy/option_table.h"
#include "support/error.h"
#include "support/files.h"
#include "support/spelling.h"

namespace jopt {
namespace {

constexpr int deepestLegacyReference = 16;

std::string inLowerCase(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

/// `true` or `false`, if the word says either.
std::optional<std::string> truthOf(const std::string& word) {
  const std::string lower = inLowerCase(word);
  if (lower == "true" || lower == "yes" || lower == "y") return "true";
  if (lower == "false" || lower == "no" || lower == "n") return "false";
  return std::nullopt;
}

std::string withoutBlanksAround(std::string text) {
  text.erase(text.find_last_not_of(" \t") + 1);
  return text.erase(0, text.find_first_not_of(" \t"));
}

BadInput cannotHonour(std::string_view name, std::string_view value) {
  return BadInput(fmt::format("jopt cannot honour --{} {}; see \"Moving from JCopter and WCA\" in the manual",
                              name, value));
}

}  // namespace

LegacyOptions::LegacyOptions(Invocation& invocation, const Options& native)
    : arguments_(invocation.arguments()) {
  const std::vector<std::string>& words = arguments_.operands();
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at] == "--") continue;
    if (words[at].starts_with('@')) {
      readProperties(arguments_.resolve(words[at].substr(1)));
    } else if (words[at].starts_with('-')) {
      at = readOption(words, at, native);
    } else if (mainClass_.empty()) {
      mainClass_ = words[at];
    } else {
      roots_.push_back(words[at]);
    }
  }
  if (mainClass_.empty()) throw BadInput("no main class is given");
  std::ranges::replace(mainClass_, '/', '.');
  if (mainClass_.ends_with(".main") || mainClass_.ends_with("#main"))
    mainClass_.resize(mainClass_.size() - 5);
  judge(invocation.console());
}

void LegacyOptions::readProperties(const std::filesystem::path& file) {
  for (const std::string& line : splitAt(readTextFile(file), '\n')) {
    const std::string text = withoutBlanksAround(line);
    if (text.empty() || text.starts_with('#') || text.starts_with('!')) continue;
    const std::size_t separator = std::min(text.find_first_of("=:"), text.size());
    const std::string key = withoutBlanksAround(text.substr(0, separator));
    const std::string value = withoutBlanksAround(text.substr(std::min(separator + 1, text.size())));
    const LegacyOption* option = findLegacyOption(key);
    if (!option) throw BadInput(fmt::format("{}: unknown option {}", file.string(), key));
    if (option->isFlag() && !truthOf(value)) {
      throw BadInput(fmt::format("{}: {} is true or false, not '{}'", file.string(), key, value));
    }
    values_.emplace(option->name, option->isFlag() ? *truthOf(value) : value);
  }
}

/// Returns the position of the option's last word.
std::size_t LegacyOptions::readOption(const std::vector<std::string>& words, std::size_t at,
                                      const Options& native) {
  const std::string& word = words[at];
  const std::string name = word.substr(word.starts_with("--") ? 2 : 1);
  const auto takeValue = [&]() -> const std::string& {
    if (++at == words.size()) throw BadInput(fmt::format("{} needs a value", word));
    return words[at];
  };
  const LegacyOption* negated = name.starts_with("no-") ? findLegacyOption(name.substr(3)) : nullptr;
  const LegacyOption* option = findLegacyOption(name);
  const auto own = std::ranges::find(native, std::string_view(name), &Option::name);
  if (negated && negated->isFlag()) {
    values_[negated->name] = "false";
  } else if (option && option->isFlag()) {
    values_[option->name] = at + 1 < words.size() && truthOf(words[at + 1]) ? *truthOf(takeValue()) : "true";
  } else if (option) {
    values_[option->name] = takeValue();
  } else if (own != native.end()) {
    passedOn_.push_back("--" + name);
    if (!own->value.empty()) passedOn_.push_back(takeValue());
  } else {
    throw BadInput(fmt::format("unknown option {}{}", word, didYouMean(word, legacyOptionNames())));
  }
  return at;
}

void LegacyOptions::judge(Console& console) const {
  std::vector<std::string> meaningless;
  for (const auto& [name, value] : values_) {
    const LegacyOption& option = *findLegacyOption(name);
    if (option.treatment == LegacyOption::Treatment::Meaningless) meaningless.push_back("--" + name);
    if (option.treatment == LegacyOption::Treatment::OnlyDefault && value != option.defaultValue) {
      throw cannotHonour(name, value);
    }
  }
  if (meaningless.empty()) return;
  console.message("note",
                  fmt::format("ignoring what means nothing to jopt: {}", fmt::join(meaningless, " ")));
}

std::string LegacyOptions::expanded(std::string_view name, int depth) const {
  const LegacyOption* option = findLegacyOption(name);
  if (!option || depth == deepestLegacyReference) throw BadInput(fmt::format("${{{}}} has no value", name));
  std::string text = has(option->name) ? values_.at(option->name) : option->defaultValue;
  for (std::size_t begin = 0; (begin = text.find("${")) != std::string::npos;) {
    const std::size_t length = text.find('}', begin) - begin;
    text.replace(begin, length + 1, expanded(text.substr(begin + 2, length - 2), depth + 1));
  }
  return text;
}

bool LegacyOptions::passesOn(std::string_view option) const {
  return std::ranges::find(passedOn_, fmt::format("--{}", option)) != passedOn_.end();
}

std::vector<std::string> LegacyOptions::processorWords() const {
  const std::string model = inLowerCase(value("wcet-model"));
  if (model == "jvm") return {"--target=jvm"};
  if (model != "jop") throw cannotHonour(has("wcet-model") ? "wcet-model" : "arch", value("wcet-model"));

  std::vector<std::string> words;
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
  } else if (!approximation.starts_with("all_fit")) {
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
  for (const std::string& root : splitAt(value("roots"), ',')) words.push_back("--keep=" + root);
  for (const std::string& device : splitAt(value("hw-objects"), ',')) {
    words.push_back("--keep=" + patternOfLegacyName(device));
    words.push_back("--volatile=" + patternOfLegacyName(device));
  }
  for (std::string& word : processorWords()) words.push_back(std::move(word));
  words.insert(words.end(), passedOn_.begin(), passedOn_.end());
  return words;
}

std::string patternOfLegacyName(const std::string& name) {
  const bool isPackage = inLowerCase(name) == name;
  return isPackage ? name + ".**" : name;
}

}  // namespace jopt
