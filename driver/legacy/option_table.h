#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jopt {

enum class LegacyTool { Jcopter, Wca };

/// An option of JCopter or WCA, and what becomes of it.
struct LegacyOption {
  enum class Treatment {
    Honoured,
    Meaningless,  ///< It tunes or reports on an algorithm that jopt does not have.
    OnlyDefault,  ///< Any other value asks for a result that jopt cannot give.
  };

  std::string name;          ///< Without the prefix of its group.
  std::string defaultValue;  ///< `true` or `false` makes it a flag.
  Treatment treatment;
  std::optional<LegacyTool> onlyOf;

  bool isFlag() const { return defaultValue == "true" || defaultValue == "false"; }
};

/// `jop.cache-blocks` gives `cache-blocks`.
std::string_view withoutLegacyGroup(std::string_view spelling);

/// Takes a letter or a name, with or without the prefix of its group. Null if there is none.
const LegacyOption* findLegacyOption(std::string_view spelling);
std::vector<std::string> legacyOptionNames();

}  // namespace jopt
