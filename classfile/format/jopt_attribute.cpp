#include "classfile/format/jopt_attribute.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <map>

#include "classfile/format/code_hash.h"
#include "classfile/format/fact_archive.h"

namespace jopt {
namespace {

/// What the attribute says of one method.
struct MethodRecord {
  /// An origin for each run of instructions. Empty if the table of line numbers says it all.
  std::vector<Origin> origins;
  std::vector<InstructionIndex> runStarts;
  std::optional<FlowFacts> facts;
};

bool lineTableGivesOrigins(const WrittenMethod& written, Symbol sourceFile) {
  bool hasSeenLine = false;
  for (const Instruction& instruction : written.code->instructions) {
    const Origin origin = instruction.origin;
    if (origin.caller().known() || origin.method() != written.method || origin.file() != sourceFile ||
        origin.unrolling() != Unrolling())
      return false;
    if (origin.line() > UINT16_MAX || (origin.line() == 0 && hasSeenLine)) return false;
    hasSeenLine = origin.line() != 0;
  }
  return true;
}

MethodRecord recordOf(const WrittenMethod& written, Symbol sourceFile) {
  const Code& code = *written.code;
  MethodRecord record;
  if (code.facts != FlowFacts()) record.facts = code.facts;
  if (lineTableGivesOrigins(written, sourceFile)) return record;
  for (InstructionIndex at = 0; at < code.instructions.size(); ++at) {
    if (at > 0 && code.instructions[at].origin == record.origins.back()) continue;
    record.origins.push_back(code.instructions[at].origin);
    record.runStarts.push_back(at);
  }
  return record;
}

void checkStoredFormula(const FactFormula& formula) {
  using Kind = FormulaStep::Kind;
  int depth = 0;
  for (const FormulaStep& step : formula) {
    depth += step.kind < Kind::Negate ? 1 : (step.kind < Kind::Add ? 0 : -1);
    if (depth < 1 || step.kind > Kind::Maximum) throw BadInput("a formula is malformed");
  }
  if (depth != 1) throw BadInput("a formula is malformed");
}

void applyRecord(const MethodRecord& record, Method& method) {
  if (record.origins.empty() && !record.facts) return;
  Code code = *method.code;
  const auto size = static_cast<InstructionIndex>(code.instructions.size());
  const auto checkIndex = [&](InstructionIndex at) {
    if (at >= size) throw BadInput("it names an instruction that is not there");
  };
  if (record.origins.size() != record.runStarts.size() || !std::ranges::is_sorted(record.runStarts))
    throw BadInput("its origins are out of order");
  std::ranges::for_each(record.runStarts, checkIndex);
  for (std::size_t run = 0; run < record.origins.size(); ++run) {
    const InstructionIndex end = run + 1 < record.runStarts.size() ? record.runStarts[run + 1] : size;
    for (InstructionIndex at = record.runStarts[run]; at < end; ++at)
      code.instructions[at].origin = record.origins[run];
  }
  code.facts = record.facts.value_or(FlowFacts());
  code.facts.forEachIndex(checkIndex);
  for (const FlowBound& fact : code.facts.bounds) {
    if (fact.counted > FlowBound::Counted::Arrivals) throw BadInput("a fact counts nothing that is known");
    checkStoredFormula(fact.limit);
  }
  method.code = std::make_shared<const Code>(std::move(code));
}

/// A bound must not rest on a damaged fact.
std::uint32_t checksumOfFacts(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace

void writeJoptAttribute(ByteWriter& out, Symbol sourceFile, const std::vector<WrittenMethod>& methods,
                        const MemberFacts& memberFacts) {
  ByteWriter body;
  FactWriter write(body);
  write(memberFacts);
  body.count(methods.size());
  for (const WrittenMethod& method : methods) {
    const MethodRecord record = recordOf(method, sourceFile);
    body.u8(stableHashOf(method.method, *method.code));
    write(record.origins, record.runStarts, record.facts);
  }
  out.u2(factArchiveVersion);
  out.u4(checksumOfFacts(body.bytes()));
  out.append(body.bytes());
}

MemberFacts readJoptAttribute(std::string_view content, Class& type) {
  ByteReader in(content);
  const unsigned version = in.u2();
  if (version < 1 || version > factArchiveVersion) {
    throw BadInput(
        fmt::format("its version is {}, and this jopt reads up to {}; start again from the compiler's output",
                    version, factArchiveVersion));
  }
  if (const std::uint32_t checksum = in.u4(); checksum != checksumOfFacts(in.rest()))
    throw BadInput("it is damaged");
  FactReader read(in, version);
  MemberFacts memberFacts;
  read(memberFacts);
  std::map<std::uint64_t, MethodRecord> records;
  for (unsigned count = in.u2(); count > 0; --count) {
    MethodRecord& record = records[in.u8()];
    read(record.origins, record.runStarts, record.facts);
  }
  in.expectEnd();
  for (Method& method : type.methods) {
    if (!method.code) continue;
    const auto record = records.find(stableHashOf(method.ref(), *method.code));
    if (record == records.end()) {
      throw BadInput(
          fmt::format("{} has changed since jopt wrote it, so its flow facts may not hold; start again from "
                      "the compiler's output",
                      fullName(method.ref())));
    }
    applyRecord(record->second, method);
  }
  type.isJoptOutput = true;
  return memberFacts;
}

}  // namespace jopt
