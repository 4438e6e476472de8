#include "classfile/model/hierarchy_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "classfile/model/descriptor.h"
#include "support/error.h"

namespace jopt {
namespace {

[[noreturn]] void refuseDeepHierarchy(std::string_view place) {
  throw BadInput(fmt::format("{}: the class hierarchy is more than {} deep", place, maxHierarchyDepth));
}

class HierarchyChecker {
 public:
  explicit HierarchyChecker(const Program& program) : program_(program) {}

  /// Returns the length of the longest chain of supertypes. `place` is that of the nearest input class.
  std::size_t check(const Class& type, std::string_view place) {
    if (const auto known = depths_.find(type.name); known != depths_.end()) return known->second;
    if (type.file) place = type.file->place;
    descendTo(type.name, chain_, place);
    std::size_t depth = 0;
    const auto checkSupertype = [&](Symbol name, bool asInterface) {
      const Class* const supertype = program_.findClass(name);
      if (!supertype) return;
      depth = std::max(depth, 1 + check(*supertype, place));
      if (!type.isLibrary) checkKind(type, *supertype, asInterface, place);
    };
    if (!type.superName.empty()) checkSupertype(type.superName, false);
    for (const Symbol interface : type.interfaces) checkSupertype(interface, true);
    if (depth > maxHierarchyDepth) refuseDeepHierarchy(place);
    chain_.pop_back();
    return depths_[type.name] = depth;
  }

 private:
  static void checkKind(const Class& type, const Class& supertype, bool asInterface, std::string_view place) {
    const auto refuse = [&](std::string_view problem) {
      throw BadInput(fmt::format("{}: {} {} {}, which is {}", place, displayName(type.name),
                                 asInterface ? "implements" : "extends", displayName(supertype.name),
                                 problem));
    };
    if (supertype.isInterface() != asInterface) refuse(asInterface ? "not an interface" : "an interface");
    if (type.isInterface() && !asInterface && supertype.name != objectClassName()) refuse("a class");
    if (supertype.flags.has(Flag::Final)) refuse("final");
  }

  const Program& program_;
  std::vector<Symbol> chain_;
  std::unordered_map<Symbol, std::size_t> depths_;
};

}  // namespace

void descendTo(Symbol name, std::vector<Symbol>& chain, std::string_view place) {
  if (const auto repeated = std::ranges::find(chain, name); repeated != chain.end()) {
    std::string cycle;
    for (auto link = repeated; link != chain.end(); ++link) cycle += displayName(*link) + " extends ";
    throw BadInput(fmt::format("{}: the class hierarchy is cyclic: {}{}", place, cycle, displayName(name)));
  }
  if (chain.size() > maxHierarchyDepth) refuseDeepHierarchy(place);
  chain.push_back(name);
}

void checkHierarchy(const Program& program) {
  HierarchyChecker checker(program);
  for (const auto& [name, type] : program.classes()) checker.check(type, name.view());
  for (const Class& type : program.surroundings().versionedClasses)
    checker.check(*program.findClass(type.name), type.name.view());
}

}  // namespace jopt
