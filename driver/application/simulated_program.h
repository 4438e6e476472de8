#pragma once

#include "driver/application/application.h"
#include "targets/linker/image.h"

namespace jopt {

constexpr Option setupOption{"setup", "METHOD", "Without --main: a method to call before the entry."};

/// An application that is prepared for the simulator. With `--setup`, its entries are called directly even if
/// the jar names a main class.
struct SimulatedProgram {
  explicit SimulatedProgram(Invocation& invocation);

  bool isFirmware() const;
  Image link(Diagnostics& diagnostics) const;

  Application application;
  Usage linked;  ///< With the set-up among its entries.
  const Method* setUp = nullptr;
};

}  // namespace jopt
