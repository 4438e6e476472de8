#pragma once

#include <optional>
#include <string>

#include "classfile/model/program.h"

namespace jopt {

/// Where two builds disagree on what a class extends, implements or overrides. The symbolic machine has one
/// hierarchy, so it proves nothing about code that depends on such a place.
class HierarchyChanges {
 public:
  HierarchyChanges(const Program& before, const Program& after);

  /// The first change that the code depends on, in words.
  std::optional<std::string> concerning(const Code& code) const;

 private:
  void compareSupertypes(const Program& own, const Program& other, const Class& type);
  void compareOverriding(const Program& before, const Program& after, const Class& type);

  std::map<Symbol, std::string> ofTests_;                     ///< By the type that is tested for.
  std::map<Symbol, std::string> ofCreation_;                  ///< By the class whose supertypes changed.
  std::map<std::pair<Symbol, Symbol>, std::string> ofCalls_;  ///< By name and descriptor.
};

}  // namespace jopt
