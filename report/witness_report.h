#pragma once

#include "report/setting.h"
#include "report/table.h"
#include "witness/witness.h"

namespace jopt {

/// As an inputs file.
std::string inputsText(const Setting& setting, const Inputs& inputs);
/// As in an inputs file: that of a device is negative.
std::string addressText(Address address);

Rows intervalRows(const Setting& setting, std::span<const EntryBound> bounds, const Witness& witness);
Rows partingRows(const std::string& entry, std::span<const Parting> partings);
/// The pairs of branches with a path that the bound leaves out.
std::vector<std::string> provedIn(const EntryBound& bound);

std::string witnessSummary(const Setting& setting, std::span<const EntryBound> bounds,
                           const Witness& witness);
std::string witnessJson(const Setting& setting, std::span<const EntryBound> bounds, const Witness& witness);

}  // namespace jopt
