#pragma once

#include "report/witness_report.h"

namespace jopt {

std::string witnessPage(const Setting& setting, std::span<const EntryBound> bounds, const Witness& witness);

}  // namespace jopt
