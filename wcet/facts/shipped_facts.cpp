#include "wcet/facts/shipped_facts.h"

#include <fmt/format.h>

#include <unordered_set>

#include "classfile/format/code_hash.h"
#include "ir/graph/closure.h"
#include "support/error.h"
#include "targets/description/description.h"

namespace jopt {
namespace {

/// Null if it is not there with its code. `name` is such as `a.B.run(I)V`.
const Method* methodWithFullName(const Program& program, std::string name) {
  std::ranges::replace(name, '.', '/');
  const std::size_t descriptor = name.find('(');
  const std::size_t dot = name.rfind('/', descriptor);
  if (descriptor == std::string::npos || dot == std::string::npos)
    throw BadInput("its method needs its class and its descriptor");
  const Method* method =
      program.resolveMethod({Symbol(name.substr(0, dot)), Symbol(name.substr(dot + 1, descriptor - dot - 1)),
                             Symbol(name.substr(descriptor))});
  return method != nullptr && method->code ? method : nullptr;
}

/// How often a loop repeats can depend on what the method calls.
std::string checksumWithCallees(const Program& program, const Method& method) {
  std::unordered_set<const Method*> methods;
  addClosure(methods, method, [&](const Method& caller) {
    std::vector<const Method*> callees;
    for (const Instruction& call : caller.code->instructions) {
      const Method* callee =
          call.opcode == Opcode::invokestatic ? program.resolveMethod(call.member()) : nullptr;
      if (callee != nullptr && callee->code) callees.push_back(callee);
    }
    return callees;
  });
  std::uint64_t sum = 0;
  for (const Method* each : methods) sum += stableHashOf(each->ref(), *each->code);
  return fmt::format("{:016x}", sum);
}

}  // namespace

void attachShippedFacts(const Target& target, const Program& program, FactFileReader& reader,
                        Diagnostics& diagnostics) {
  for (const auto& [text, checksums, source] : target.description().facts) {
    try {
      const WrittenFileLine line = parseFactFileLine(text);
      const Method* method = methodWithFullName(program, line.member);
      if (method == nullptr) continue;
      const std::string checksum = checksumWithCallees(program, *method);
      if (checksums.empty())
        diagnostics.warn(fmt::format("{}: the fact is ignored until it names its code; add code=\"{}\"",
                                     source.place(), checksum));
      if (std::ranges::count(checksums, checksum) != 0) reader.attach(line, source);
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{}: {}", source.place(), error.what()));
    }
  }
}

}  // namespace jopt
