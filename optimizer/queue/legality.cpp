#include "optimizer/queue/legality.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/calls/unknowns.h"
#include "prepare/legalize/preprocess.h"

namespace jopt {

std::string reasonToKeepCode(const Context& context, const Method& method, const ssa::Function* built) {
  const Semantics& semantics = context.target.semantics();
  if (!context.program.classes().contains(method.owner)) return "it is library code";
  if (semantics.keepsItsCode(context.program, method)) return "it depends on its frame or its class";
  if (method.isClassInitialiser() && semantics.initialisesEagerly())
    return "the linker orders and interprets initialisers by their code";
  if (context.initialisation.decidesOrder(method))
    return "the classes that it names decide the order of class initialisers";
  if (!method.code->facts.defects.empty()) return "one of its annotations is faulty";
  if (dependsOnMissingClass(context.calls, method)) return "it depends on a missing class";
  if (!built) return "it has subroutines";
  if (!LoopTree(graphOf(*built)).isReducible()) return "it has a loop with several entries";
  if (const auto kept = context.keptTimes.find(&method); kept != context.keptTimes.end()) return kept->second;
  return {};
}

std::string limitBrokenBy(const Context& context, const Method& method, const Version& version,
                          const Version& current) {
  const Limits& limits = context.target.limits();
  const MethodCache& cache = context.target.cache();
  // Each ldc may still become an ldc_w, and on the JVM each jump may become a far one.
  const auto mayWiden = static_cast<unsigned>(
      std::ranges::count(version.code->instructions, Opcode::ldc, &Instruction::opcode));
  const unsigned bytes = version.price.linkedBytes + mayWiden;
  const unsigned longest = std::min(limits.methodBytes, unsigned{INT16_MAX});
  if (bytes > longest && bytes > current.price.linkedBytes)
    return fmt::format("the method would be longer than {} bytes", longest);
  if (cache.blocksFor((bytes + 3) / 4) > cache.blocks && bytes > current.price.linkedBytes)
    return "the method would not fit into the cache";
  if (version.code->maxLocals >
      std::max(method.argumentWords() + limits.localWords, current.code->maxLocals)) {
    return fmt::format("the method would have more than {} locals", limits.localWords);
  }
  if (takesItsLock(method, *current.code) && !takesItsLock(method, *version.code))
    return "the method must take its lock first";
  return {};
}

}  // namespace jopt
