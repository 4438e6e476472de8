#include "driver/application/simulated_program.h"

#include "support/error.h"
#include "targets/linker/linker.h"

namespace jopt {

SimulatedProgram::SimulatedProgram(Invocation& invocation) : application(invocation) {
  const Arguments& arguments = invocation.arguments();
  const std::optional<std::string> typed = arguments.value("setup");
  if (typed && arguments.has("main")) throw BadInput("--setup is for a run without --main");
  Usage& usage = application.usage;
  const std::optional<MemberRef> named =
      typed ? std::optional(application.method(*typed).ref()) : std::nullopt;
  if (named) usage.mainClass = {};
  if (!usage.isClosed() && usage.entries.empty()) throw BadInput("name what to run, with --main or --entry");
  if (named) usage.entries.push_back(*named);
  application.prepare(invocation.diagnostics());
  linked = usage;
  if (!named) return;
  setUp = application.program.resolveMethod(usage.entries.back());
  usage.entries.pop_back();
}

bool SimulatedProgram::isFirmware() const {
  return linked.isClosed() && hasRuntime(application.program, application.target);
}

Image SimulatedProgram::link(Diagnostics& diagnostics) const {
  return (isFirmware() ? jopt::link : linkForSimulator)(application.program, application.target, linked,
                                                        diagnostics);
}

}  // namespace jopt
