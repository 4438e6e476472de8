#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "driver/cli/invocation.h"

namespace jopt {

/// A command line of JOP's JCopter or WCA: `[@PROPERTIES] OPTION... MAIN [ROOT]...`. Options go by their
/// names without a group's prefix, so `jop.cache-blocks` is `cache-blocks`.
class LegacyOptions {
 public:
  /// Parses the operands. It prints a note of what means nothing here, and throws BadInput for what jopt
  /// cannot honour. An option that neither tool has is passed on, if it is among `native`.
  LegacyOptions(Invocation& invocation, const Options& native);

  bool has(std::string_view name) const { return values_.contains(name); }
  /// As given, or else the default; with each `${name}` replaced.
  std::string value(std::string_view name) const { return expanded(name, 0); }
  bool flag(std::string_view name) const { return value(name) == "true"; }
  void setDefault(const std::string& name, const std::string& value) { values_.emplace(name, value); }

  const std::string& mainClass() const { return mainClass_; }
  /// jopt's own words for the inputs, the roots and the processor, and those that were passed on.
  std::vector<std::string> sharedWords() const;
  bool passesOn(std::string_view option) const;

 private:
  void readProperties(const std::filesystem::path& file);
  std::size_t readOption(const std::vector<std::string>& words, std::size_t at, const Options& native);
  void judge(Console& console) const;
  std::string expanded(std::string_view name, int depth) const;
  std::vector<std::string> processorWords() const;

  const Arguments& arguments_;
  std::map<std::string, std::string, std::less<>> values_;
  std::vector<std::string> passedOn_;
  std::string mainClass_;
  std::vector<std::string> roots_;
};

/// The pattern for a package, a class or a method in one of those tools' lists.
std::string patternOfLegacyName(const std::string& name);

}  // namespace jopt
