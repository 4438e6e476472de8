#pragma once

#include <functional>
#include <optional>

#include "classfile/format/pool_reader.h"
#include "classfile/model/attribute.h"

namespace jopt {

/// Gives the new place of a byte offset in a method's code.
using OffsetMover = std::function<unsigned(unsigned)>;

/// Frees an attribute of its constant pool. Nothing if it is not a standard one that can be passed on.
/// `moveOffset` is needed only for the type annotations inside a Code attribute.
std::optional<Attribute> readPassedOnAttribute(const RawAttribute& raw, PoolReader& pool,
                                               const OffsetMover& moveOffset = {});

}  // namespace jopt
