#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/waiting/contact.h"
#include "analysis/waiting/loop_values.h"

namespace jopt {

/// What the whole program uses its fields for, as far as that tells passing time from work.
class FieldRoles {
 public:
  FieldRoles(const CallGraph& calls, const Contacts& contacts);

  /// The program reads it only to calculate its next value.
  bool isDummy(const Field& field) const;
  /// It only goes from one constant to another, as the level of a watchdog's pin does.
  bool isToggle(const Field& field) const;
  /// Some store adds to it or subtracts from it.
  bool isStepped(const Field& field) const { return useOf(field).isStepped; }
  /// The fields that are stepped and that are tested, returned or passed on, but index no array.
  const std::vector<const Field*>& counters() const { return counters_; }

 private:
  struct Use {
    bool isRead = false;
    bool isTested = false;
    bool isIndex = false;
    bool isStepped = false;
    bool onlyFlips = true;
  };

  Use useOf(const Field& field) const;
  void addUses(const LoopValues& code);
  void addSources(const LoopValues& code, const ssa::Values& values, bool Use::* role,
                  const Field* except = nullptr);

  const CallGraph& calls_;
  const Contacts& contacts_;
  std::unordered_map<const Field*, Use> uses_;
  std::vector<const Field*> counters_;  ///< In the order of the code.
};

}  // namespace jopt
