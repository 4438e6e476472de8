#pragma once

#include "report/setting.h"
#include "witness/witness.h"

namespace jopt {

/// As an inputs file.
std::string inputsText(const Setting& setting, const Inputs& inputs);
/// As in an inputs file: that of a device is negative.
std::string addressText(Address address);

std::string witnessSummary(const Setting& setting, std::span<const EntryBound> bounds,
                           const Witness& witness);
std::string witnessJson(const Setting& setting, std::span<const EntryBound> bounds, const Witness& witness);
std::string witnessPage(const Setting& setting, std::span<const EntryBound> bounds, const Witness& witness);

}  // namespace jopt
