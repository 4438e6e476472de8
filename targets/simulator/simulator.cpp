#include "targets/simulator/simulator.h"

#include <fmt/core.h>

#include "support/error.h"
#include "targets/simulator/machine.h"

namespace jopt {

void checkDirectCall(const Method& method) {
  if (method.isStatic()) return;
  throw BadInput(fmt::format("{} is not static, so only the program can call it; name its class with --main",
                             displayName(method.ref())));
}

RunResult simulate(const Image& image, const Target& target, const RunOptions& options) {
  if (!target.hasImages()) throw BadInput(fmt::format("the target '{}' has no simulator", target.name()));
  for (const DirectCall& call : options.calls) checkDirectCall(*call.method);
  if (!options.isDirect() && image.words[image.words[layout::pointersAddress] + layout::Main] == 0) {
    throw BadInput("the main class has no method static void main(String[])");
  }
  return Machine(image, target, options).run();
}

}  // namespace jopt
