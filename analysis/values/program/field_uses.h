#pragma once

#include <boost/dynamic_bitset.hpp>
#include <unordered_map>

#include "analysis/heap/effects.h"

namespace jopt {

/// The fields that methods touch, with all that they call. Unlike Effects, it looks past locks and devices.
class FieldUses {
 public:
  FieldUses(const CallGraph& calls, const Effects& effects);

  bool mayWrite(const Method& method, const Field* field) const { return has(method, field, 1); }
  bool mayTouch(const Method& method, const Field* field) const { return has(method, field, 0); }
  /// Whether it may write a field of a class outside the packages of the runtime.
  bool mayChangeApplication(const Method& method) const;
  /// Whether it may run code that the call graph does not show.
  bool isUnknown(const Method& method) const;

 private:
  struct Uses {
    boost::dynamic_bitset<> bits;  ///< Two for each field: touched, and written.
    bool isUnknown = false;
  };

  bool has(const Method& method, const Field* field, unsigned bit) const;
  Uses ownUses(const CallGraph& calls, const Effects& effects, const Method& method);

  std::unordered_map<const Field*, std::size_t> fields_;
  std::unordered_map<const Method*, Uses> methods_;
  boost::dynamic_bitset<> writesOfApplication_;
};

/// Whether the instruction runs code that the call graph does not show.
bool runsUnseenCode(const CallGraph& calls, Symbol inClass, Opcode opcode, const Symbolic& symbolic);

}  // namespace jopt
