#include <fmt/core.h>

#include "driver/application/application.h"
#include "driver/application/program_output.h"
#include "driver/commands/commands.h"
#include "report/json.h"
#include "report/numbers.h"
#include "report/schedule_report.h"
#include "targets/linker/linker.h"
#include "wcet/wcet.h"

namespace jopt {
namespace {

void runLink(Invocation& invocation) {
  ProgramOutput output = ProgramOutput::image(invocation);
  Application application(invocation);
  application.prepare(invocation.diagnostics());
  const Image image =
      link(application.program, application.target, application.usage, invocation.diagnostics());
  output.add(image);
  for (const auto& [root, chain] :
       deepestChains(application.program, application.target, application.usage)) {
    if (chain.words > application.target.limits().stackWords)
      invocation.diagnostics().warn(stackProblem(displayName(root), chain, application.target));
  }

  invocation.flushWarnings();
  invocation.print(fmt::format("{}: {} ({}) of {} classes\n", output.path().string(),
                               counted(image.words.size(), "word"), counted(4 * image.words.size(), "byte"),
                               image.classes.size()));
  if (!invocation.wantsJson()) return;
  Json document = newDocument();
  document["image_words"] = image.words.size();
  document["classes"] = image.classes.size();
  invocation.writeJson(toText(document));
}

}  // namespace

Command linkCommand() {
  return {.name = "link",
          .synopsis = "INPUT... --main CLASS -o IMAGE.jop [OPTION]...",
          .summary = "Link a program and JOP's runtime into an image for the board.",
          .example = "jopt link app.jar --library jop-runtime.jar --main app.Main -o app.jop",
          .options = Options{{"output", "IMAGE.jop", "The image. Its link information goes beside it.", false,
                              'o', Writes::Program},
                             jsonOption} +
                     applicationOptions(),
          .run = runLink};
}

}  // namespace jopt
