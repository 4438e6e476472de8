#include "report/setting.h"

#include <algorithm>

namespace jopt {

std::string Setting::nameOf(const MemberRef& method) const {
  const Class* owner = program.findClass(method.owner);
  const bool isOverloaded = owner && std::ranges::any_of(owner->methods, [&](const Method& other) {
                              return other.name == method.name && other.descriptor != method.descriptor;
                            });
  return isOverloaded ? fullName(method) : displayName(method);
}

std::optional<std::uint64_t> Setting::deadlineOf(const MemberRef& entry) const {
  const auto found = deadlines.find(entry);
  return found == deadlines.end() ? std::nullopt : std::optional(found->second);
}

std::pair<bool, double> Setting::urgencyOf(const EntryBound& entry) const {
  const std::optional<std::uint64_t> deadline = deadlineOf(entry.method);
  return {deadline.has_value(),
          deadline ? double(entry.latestEnd()) / double(*deadline) : double(entry.bound)};
}

}  // namespace jopt
