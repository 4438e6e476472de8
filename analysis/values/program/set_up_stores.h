#pragma once

#include <boost/dynamic_bitset.hpp>
#include <unordered_map>

#include "analysis/calls/method_starts.h"

namespace jopt {

class ProgramSummary;
struct Plan;

/// The static fields that `main` and what it calls are sure to have stored before a method can start. A field
/// never goes back to not having been stored, so this holds throughout the method, and in any thread.
class SetUpStores {
 public:
  SetUpStores() = default;
  explicit SetUpStores(const ProgramSummary& summary);

  bool precedes(const Field& field, const Method& reader) const;

 private:
  using Fields = boost::dynamic_bitset<>;

  struct Stores {
    Fields onReturn;                                    ///< By the method and its callees.
    std::unordered_map<const Method*, Fields> atCalls;  ///< Likewise, by callee.
    Fields before;
  };

  void walk(const Plan& plan, Stores& stores) const;
  void propagate(const CallGraph& calls, const MethodStarts& starts);

  std::unordered_map<const Field*, std::size_t> fields_;
  std::unordered_map<const Method*, Stores> methods_;
};

}  // namespace jopt
