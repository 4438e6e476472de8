#include "driver/legacy/legacy_names.h"

#include <algorithm>

#include "classfile/model/names.h"

namespace jopt {
namespace {

/// Goes by names, since the supertype itself may be missing.
bool hasSupertypeIn(const Program& program, const Class& type, const NamePatterns& patterns) {
  const auto matches = [&](Symbol name) { return !name.empty() && patterns.matchesClass(name); };
  return std::ranges::any_of(program.supertypesOf(type), [&](const Class* supertype) {
    return matches(supertype->name) || matches(supertype->superName) ||
           std::ranges::any_of(supertype->interfaces, matches);
  });
}

}  // namespace

std::vector<std::string> patternsOfLegacyNames(const Program& program,
                                               const std::vector<std::string>& names) {
  std::vector<std::string> patterns;
  for (const std::string& name : names) {
    std::vector<std::string> readings{name, name + ".**"};
    const std::string method = name.substr(name.starts_with('#') ? 1 : 0);
    if (method.find_first_of("./#") == std::string::npos) readings.push_back("**." + method);
    std::erase_if(readings,
                  [&](const std::string& reading) { return !NamePattern(reading).matchesAnyOf(program); });
    if (readings.empty()) readings.push_back(name);
    patterns.insert(patterns.end(), readings.begin(), readings.end());
  }
  return patterns;
}

std::vector<std::string> patternsOfHardwareClasses(const Program& program,
                                                   const std::vector<std::string>& names) {
  std::vector<std::string> patterns;
  for (const std::string& name : names) {
    const NamePatterns named({name, name + ".**"});
    const std::size_t before = patterns.size();
    for (const auto& [className, type] : program.classes()) {
      if (hasSupertypeIn(program, type, named)) patterns.push_back(displayName(className));
    }
    if (patterns.size() == before) patterns.push_back(name);
  }
  return patterns;
}

}  // namespace jopt
