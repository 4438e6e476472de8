#pragma once

#include <unordered_map>

#include "analysis/values/program/heap_sites.h"

namespace jopt {

/// Names one value that the solver works out. A flag is set if its value is not none.
class Cell {
 public:
  enum class Kind : std::uint8_t {
    // Of a field:
    Stored,        ///< By any instruction.
    StoredLater,   ///< Of a static one, by any that can run once the class initialisers have.
    StoredAtBoot,  ///< Of a static one, by any that can run before.
    StoredAtSite,  ///< Into the objects of a site, or with noSite into foreign ones.
    // Of a method, and of the site for which it is evaluated:
    Result,
    IsDiverted,  ///< The site is evaluated with those that have no context of their own.
    // Of a site:
    Elements,
    HasEscaped,  ///< Code that cannot be seen may have it.
    IsInHeap,    ///< A field or an element may hold it.
  };

  Cell(Kind kind, std::uint32_t subject, HeapSite site = noSite)
      : bits_(static_cast<std::uint64_t>(kind) << 60 | std::uint64_t{subject} << 28 | site) {}
  static Cell ofSite(Kind kind, HeapSite site) { return {kind, 0, site}; }

  auto operator<=>(const Cell&) const = default;

  struct Hash {
    std::size_t operator()(Cell cell) const { return cell.bits_; }
  };

 private:
  std::uint64_t bits_;
};

template <class T>
using CellMap = std::unordered_map<Cell, T, Cell::Hash>;

}  // namespace jopt
