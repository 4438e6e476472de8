#pragma once

#include "wcet/model/route_builder.h"

namespace jopt {

/// What an instruction may do to the interrupts, by a store to the system device.
struct InterruptControl {
  bool disables = false;
  bool enables = false;  ///< For sure.
  bool masksTimer = false;
  bool unmasksTimer = false;  ///< For sure.
  bool yields = false;        ///< It asks for the scheduler's interrupt.

  bool startsStretch() const { return disables || masksTimer; }
};

InterruptControl interruptControlAt(const RouteBuilder& builder, const MethodShape& shape, ContextId context,
                                    InstructionIndex index);

}  // namespace jopt
