#include "classfile/model/line_table.h"

namespace jopt {

LineTable::LineTable(const Class& type) {
  constexpr std::size_t firstInlinedLine = 60001;
  for (const Method& method : type.methods) {
    if (!method.code) continue;
    for (const Instruction& instruction : method.code->instructions) {
      const Origin origin = instruction.origin;
      if (!origin.known() || (!origin.caller().known() && origin.method().owner == type.name)) continue;
      auto& lines = inlined_[method.name];
      if (firstInlinedLine + lines.size() <= UINT16_MAX)
        lines.emplace(origin, firstInlinedLine + lines.size());
    }
  }
}

std::uint16_t LineTable::lineOf(const Method& method, Origin origin) const {
  if (!origin.known()) return 0;
  const auto lines = inlined_.find(method.name);
  if (lines != inlined_.end() && lines->second.contains(origin)) return lines->second.at(origin);
  return static_cast<std::uint16_t>(origin.outermost().line());
}

}  // namespace jopt
