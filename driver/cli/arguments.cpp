#include "driver/cli/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>

#include "support/error.h"
#include "support/spelling.h"

namespace jopt {
namespace {

namespace po = boost::program_options;

std::vector<po::option> parseWords(const std::vector<std::string>& words, const Options& options) {
  po::options_description description;
  std::vector<std::string> spellings;
  for (const Option& option : options) {
    const std::string names =
        option.letter ? fmt::format("{},{}", option.name, option.letter) : std::string(option.name);
    description.add_options()(names.c_str(), new po::untyped_value(option.value.empty()));
    spellings.push_back(fmt::format("--{}", option.name));
  }
  // An abbreviation in a script would break when an option is added.
  constexpr int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& unknown) {
    const std::string name = unknown.get_option_name();
    throw BadInput(fmt::format("unknown option {}{}", name, didYouMean(name, spellings)));
  } catch (const po::error& error) {
    throw BadInput(error.what());
  }
}

}  // namespace

Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Arguments::Arguments(const std::vector<std::string>& words, const Options& options,
                     std::filesystem::path folder)
    : folder_(std::move(folder)) {
  for (const po::option& given : parseWords(words, options)) {
    const std::string text = given.value.empty() ? "" : given.value.front();
    const auto option = std::ranges::find(options, std::string_view(given.string_key), &Option::name);
    if (option == options.end()) {
      operands_.push_back(text);
      continue;
    }
    if (!option->value.empty() && (text.empty() || text.starts_with("--"))) {
      throw BadInput(fmt::format("--{} needs a value: {}", option->name, option->value));
    }
    std::vector<std::string>& values = values_[given.string_key];
    if (std::ranges::find(values, text) != values.end()) continue;
    if (!values.empty() && !option->repeats) {
      throw BadInput(fmt::format("--{} is given twice: '{}' and '{}'", option->name, values.front(), text));
    }
    values.push_back(text);
  }
}

void Arguments::addDefaults(const Arguments& defaults, const Options& options) {
  operands_.insert(operands_.end(), defaults.operands_.begin(), defaults.operands_.end());
  for (const Option& option : options) {
    if (!defaults.has(option.name) || (has(option.name) && !option.repeats)) continue;
    const std::vector<std::string> added = defaults.values(option.name);
    std::vector<std::string>& values = values_[std::string(option.name)];
    values.insert(values.begin(), added.begin(), added.end());
  }
}

void Arguments::require(std::string_view option) const {
  if (!has(option)) throw BadInput(fmt::format("--{} is required", option));
}

std::vector<std::string> Arguments::values(std::string_view option) const {
  const auto found = values_.find(option);
  return found == values_.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::value(std::string_view option) const {
  if (!has(option)) return std::nullopt;
  return values(option).front();
}

std::optional<std::uint64_t> Arguments::number(std::string_view option) const {
  const std::optional<std::string> text = value(option);
  if (!text) return std::nullopt;
  std::uint64_t number = 0;
  const char* end = text->data() + text->size();
  const auto [stop, error] = std::from_chars(text->data(), end, number);
  if (error != std::errc() || stop != end) {
    throw BadInput(fmt::format("--{} takes a whole number, not '{}'", option, *text));
  }
  return number;
}

std::string_view Arguments::choice(std::string_view option,
                                   const std::vector<std::string_view>& choices) const {
  const std::string given = value(option).value_or(std::string(choices.front()));
  const auto found = std::ranges::find(choices, given);
  if (found != choices.end()) return *found;
  throw BadInput(fmt::format("--{} takes one of {}, not '{}'", option, fmt::join(choices, ", "), given));
}

std::optional<std::filesystem::path> Arguments::path(std::string_view option) const {
  if (!has(option)) return std::nullopt;
  return paths(option).front();
}

std::vector<std::filesystem::path> Arguments::paths(std::string_view option) const {
  std::vector<std::filesystem::path> result;
  for (const std::string& text : values(option)) result.push_back(resolve(text));
  return result;
}

std::vector<std::filesystem::path> Arguments::searchPath(std::string_view option) const {
  std::vector<std::filesystem::path> result;
  for (const std::string& list : values(option)) {
    for (const std::string& text : splitAt(list, ':')) result.push_back(resolve(text));
  }
  return result;
}

std::vector<std::string> splitAt(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    if (end > begin) parts.emplace_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return parts;
}

}  // namespace jopt
