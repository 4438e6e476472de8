#include "driver/application/application.h"
#include "driver/commands/commands.h"
#include "report/stack_trace.h"
#include "support/files.h"

namespace jopt {
namespace {

void runRetrace(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const Application application(invocation);
  const bool fromPipe = arguments.value("trace").value_or("-") == "-";
  invocation.print(
      retraced(application.program, readTextFile(fromPipe ? "/dev/stdin" : *arguments.path("trace"))));
}

}  // namespace

Command retraceCommand() {
  return {.name = "retrace",
          .synopsis = "OPTIMIZED-INPUT... [--trace FILE]",
          .summary = "Map a stack trace of optimized code back to its source lines and inlined calls.",
          .example = "jopt retrace fast.jar --trace crash.txt",
          .options = Options{{"trace", "FILE", "A log with traces in it. The default is standard input."}} +
                     targetOptions(),
          .run = runRetrace};
}

}  // namespace jopt
