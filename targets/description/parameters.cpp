#include "targets/description/parameters.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>

#include "support/error.h"
#include "support/spelling.h"

namespace jopt {
namespace {

enum class ParameterKind { Number, PowerOfTwo, Frequency, Switch, Choice };

ParameterKind kindOfParameter(const DescriptionElement& declaration) {
  if (declaration.find("choices")) return ParameterKind::Choice;
  if (!declaration.find("type")) return ParameterKind::Number;
  return static_cast<ParameterKind>(
      declaration.choice("type", {"number", "power-of-two", "frequency", "switch"}));
}

/// A whole number, such as `2048`, `2k` or `33.3 MHz`.
std::optional<std::uint64_t> parseQuantity(std::string_view text, bool isFrequency) {
  using Units = std::map<std::string, double>;
  static const Units frequencyUnits{{"", 1}, {"hz", 1}, {"khz", 1e3}, {"mhz", 1e6}, {"ghz", 1e9}};
  static const Units sizeUnits{{"", 1}, {"k", 1024}, {"m", 1024 * 1024}};

  double amount = 0;
  const char* const end = std::to_address(text.end());
  const auto [rest, error] =
      std::from_chars(std::to_address(text.begin()), end, amount, std::chars_format::fixed);
  const Units& units = isFrequency ? frequencyUnits : sizeUnits;
  const auto unit = units.find(boost::to_lower_copy(boost::trim_copy(std::string(rest, end))));
  if (error != std::errc() || unit == units.end()) return std::nullopt;
  amount *= unit->second;
  const bool isInRange = amount >= 0 && amount < 1e15;
  if (!isInRange || (!isFrequency && amount != std::floor(amount))) return std::nullopt;
  return std::llround(amount);
}

std::uint64_t declaredLimit(const DescriptionElement& declaration, std::string_view attribute,
                            std::uint64_t otherwise) {
  if (!declaration.find(attribute)) return otherwise;
  const auto limit =
      parseQuantity(declaration.text(attribute), kindOfParameter(declaration) == ParameterKind::Frequency);
  if (!limit) declaration.fail(fmt::format("{} must be a number", attribute));
  return *limit;
}

}  // namespace

ParameterValues::ParameterValues(const DescriptionText& text, const std::vector<std::string>& settings)
    : targetName_(text.name) {
  for (const DescriptionElement& element : text.elements) {
    if (element.tag != "parameter" && element.tag != "set") continue;
    if (element.find("if") || element.find("unless"))
      element.fail("a parameter's value cannot be conditional");
    if (element.tag == "parameter") {
      declare(element);
      continue;
    }
    for (const auto& [name, value] : element.attributes) assign(name, value, element.place);
  }
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    const std::string place = "--set " + setting;
    if (equals == std::string::npos) throw BadInput(place + ": a setting has the form KEY=VALUE");
    assign(boost::trim_copy(setting.substr(0, equals)), setting.substr(equals + 1), place);
  }
  for (Entry& entry : entries_) check(entry);
}

void ParameterValues::declare(const DescriptionElement& declaration) {
  declaration.allowOnly({"name", "value", "symbol", "type", "choices", "min", "max", "meaning"});
  const std::string& name = declaration.text("name");
  // With only a name and a value it changes a parameter, so that a misspelt name cannot declare a new one.
  if (declaration.attributes.size() > 2) {
    if (!has(name)) entries_.push_back({&declaration});
    entries_[indexOf(name, declaration.place)].declaration = &declaration;
  }
  assign(name, declaration.text("value"), declaration.place);
}

void ParameterValues::assign(std::string_view name, std::string_view value, const std::string& place) {
  Entry& entry = entries_[indexOf(name, place)];
  entry.value = boost::trim_copy(std::string(value));
  entry.place = place;
}

void ParameterValues::check(Entry& entry) {
  const DescriptionElement& declaration = *entry.declaration;
  const auto demand = [&](bool holds, const std::string& what) {
    if (holds) return;
    throw BadInput(fmt::format("{}: {} is '{}', and must be {}", entry.place, declaration.text("name"),
                               entry.value, what));
  };

  const ParameterKind kind = kindOfParameter(declaration);
  if (kind == ParameterKind::Choice) {
    const std::vector<std::string> choices = declaration.words("choices");
    boost::to_lower(entry.value);
    return demand(std::ranges::count(choices, entry.value) > 0,
                  fmt::format("one of: {}", fmt::join(choices, ", ")));
  }
  if (kind == ParameterKind::Switch) {
    constexpr std::array<std::string_view, 8> spellings{"no", "yes", "false", "true", "off", "on", "0", "1"};
    const auto* found = std::ranges::find(spellings, boost::to_lower_copy(entry.value));
    demand(found != spellings.end(), "yes or no");
    entry.number = (found - spellings.begin()) % 2;
    entry.value = spellings[entry.number];
    return;
  }

  const bool isFrequency = kind == ParameterKind::Frequency;
  const auto number = parseQuantity(entry.value, isFrequency);
  demand(number.has_value(), isFrequency ? "a frequency such as 60MHz" : "a whole number");
  entry.number = *number;
  const auto attribute = [&](std::string_view name, std::string_view otherwise) {
    return declaration.find(name) ? std::string_view(declaration.text(name)) : otherwise;
  };
  demand(*number >= declaredLimit(declaration, "min", 0), fmt::format("at least {}", attribute("min", "0")));
  demand(*number <= declaredLimit(declaration, "max", 1U << 30),
         fmt::format("at most {}", attribute("max", "1024M")));
  demand(kind != ParameterKind::PowerOfTwo || std::has_single_bit(*number), "a power of two");
}

std::size_t ParameterValues::indexOf(std::string_view name, std::string_view place) const {
  std::vector<std::string> names;
  for (const Entry& entry : entries_) {
    if (entry.declaration->text("name") == name) return names.size();
    names.push_back(entry.declaration->text("name"));
  }
  throw BadInput(fmt::format("{}: the target '{}' has no parameter '{}'{}", place, targetName_, name,
                             names.empty() ? "; does it lack extends=\"jop\"?" : didYouMean(name, names)));
}

bool ParameterValues::has(std::string_view name) const {
  return std::ranges::any_of(entries_,
                             [&](const Entry& entry) { return entry.declaration->text("name") == name; });
}

std::uint64_t ParameterValues::number(std::string_view name) const {
  return entries_[indexOf(name, "--target")].number;
}

const std::string& ParameterValues::word(std::string_view name) const {
  return entries_[indexOf(name, "--target")].value;
}

bool ParameterValues::admit(const DescriptionElement& element) const {
  const auto isOn = [&](std::string_view attribute) {
    const Entry& entry = entries_[indexOf(element.text(attribute), element.place)];
    if (kindOfParameter(*entry.declaration) != ParameterKind::Switch) {
      element.fail(fmt::format("{} needs a parameter that is a switch", attribute));
    }
    return entry.number != 0;
  };
  return (!element.find("if") || isOn("if")) && (!element.find("unless") || !isOn("unless"));
}

void ParameterValues::refuse(std::string_view name, std::string_view problem) const {
  const Entry& entry = entries_[indexOf(name, "--target")];
  throw BadInput(fmt::format("{}: {} is '{}', {}", entry.place, name, entry.value, problem));
}

Formula::Values ParameterValues::symbols() const {
  Formula::Values values;
  for (const Entry& entry : entries_) {
    if (const std::string* symbol = entry.declaration->find("symbol")) values[*symbol] = entry.number;
  }
  return values;
}

std::vector<Parameter> ParameterValues::list() const {
  std::vector<Parameter> parameters;
  for (const Entry& entry : entries_) {
    const std::string* meaning = entry.declaration->find("meaning");
    parameters.push_back({entry.declaration->text("name"), entry.value, meaning ? *meaning : ""});
  }
  return parameters;
}

}  // namespace jopt
