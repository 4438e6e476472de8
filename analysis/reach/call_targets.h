#pragma once

#include <vector>
#include "classfile/model/class.h"

namespace jopt {

/// What one call can run.
struct CallTargets {
  /// Sorted by name; one may lack code. If complete and empty, the receiver can only be null.
  std::vector<const Method*> methods;
  bool complete = true;  ///< False if code that cannot be seen may run instead.
  /// Whether that code can only be an override in a class that is not among the inputs, as with a library's
  /// open classes. The list is complete on the assumption that there is no such class.
  bool lacksOnlyOverrides = false;
};

}  // namespace jopt
