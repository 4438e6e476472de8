#pragma once

#include <string>
#include <string_view>

#include "classfile/model/class.h"

namespace jopt {

// Both throw BadInput, which names `place` and the fault. Neither verifies code.

/// A class that can be changed and written.
Class readInputClass(std::string bytes, std::string place);

/// Without code, `Object.<init>` still has its own, since every constructor calls it.
Class readLibraryClass(std::string_view bytes, const std::string& place, bool withCode);

}  // namespace jopt
