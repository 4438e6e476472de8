#pragma once

#include "driver/application/application.h"
#include "targets/simulator/inputs.h"

namespace jopt {

/// The application must have been prepared. Throws BadInput with the line.
Inputs readInputs(const std::filesystem::path& file, const Application& application);

}  // namespace jopt
