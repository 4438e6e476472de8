#pragma once

#include <functional>

#include "optimizer/context/context.h"

namespace jopt {

constexpr std::string_view unboxingKind = "unbox-enum";

/// It changes descriptors, so the program must be closed.
bool mayUnboxEnums(const Program& program, const Target& target, const Usage& usage);

/// Holds the constants of enums as ints in fields, parameters, results and locals, since JOP takes twenty
/// times as long to store a reference. The objects stay, and are looked up where one is needed:
///
///     if (state == IDLE) state = RUN; show(state.name());      if (state == 1) state = 2; show($VALUES[state
///     - 1].name());
class EnumUnboxing {
 public:
  using Veto = std::function<bool(const Method&, const std::shared_ptr<const Code>&)>;

  /// Rewrites the program of `context`, whose analyses are stale if it did. No method gets code that
  /// `isRefused`.
  EnumUnboxing(Program& program, const Context& context, const Veto& isRefused);

  const std::set<Symbol>& enums() const { return enums_; }
  /// Goes back to the old code, or forward again.
  void toggle();

 private:
  Program& program_;
  std::set<Symbol> enums_;
  std::vector<Class> otherVersions_;
};

}  // namespace jopt
