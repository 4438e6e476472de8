#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "driver/cli/invocation.h"
#include "driver/legacy/option_table.h"

namespace jopt {

/// A command line of JOP's JCopter or WCA: `[@PROPERTIES] OPTION... MAIN [ROOT]...`. The last value of an
/// option counts, be it from a file or not. Options go by their names without a group's prefix, so
/// `jop.cache-blocks` is `cache-blocks`.
class LegacyOptions {
 public:
  /// Parses the operands. It prints a note of what means nothing here, and throws BadInput for what jopt
  /// cannot honour. An option that neither tool has is passed on, if it is among `native`.
  LegacyOptions(Invocation& invocation, LegacyTool tool, const Options& native);

  bool has(std::string_view name) const { return values_.contains(name); }
  /// As given, or else the default; with each `${name}` replaced.
  std::string value(std::string_view name) const { return expanded(name, 0); }
  bool flag(std::string_view name) const;
  /// The parts of the value between its commas.
  std::vector<std::string> list(std::string_view name) const;
  void setDefault(const std::string& name, const std::string& value) { values_.emplace(name, value); }

  const std::string& mainClass() const { return mainClass_; }
  /// jopt's own words for the inputs, the roots and the processor, and those that were passed on.
  std::vector<std::string> sharedWords() const;
  bool passesOn(std::string_view option) const;

 private:
  void readProperties(const std::filesystem::path& file);
  std::size_t readOption(const std::vector<std::string>& words, std::size_t at, const Options& native);
  void findMainClass(const std::string& operand);
  void judge(Console& console) const;
  bool isOfOtherTool(const LegacyOption& option) const { return option.onlyOf.value_or(tool_) != tool_; }
  std::string expanded(std::string_view name, int depth) const;
  std::vector<std::string> processorWords() const;

  const Arguments& arguments_;
  LegacyTool tool_;
  std::map<std::string, std::string, std::less<>> values_;
  /// The keys in files that are no options, with their places. They may serve as `${key}`.
  std::map<std::string, std::string> variables_;
  std::vector<std::string> passedOn_;
  std::string mainClass_;
  std::vector<std::string> roots_;
};

}  // namespace jopt
