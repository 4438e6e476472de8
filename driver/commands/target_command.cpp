#include "driver/application/application.h"
#include "driver/commands/commands.h"
#include "report/table.h"
#include "support/error.h"
#include "targets/description_writer.h"

namespace jopt {
namespace {

void runTarget(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.size() + (arguments.has("target") ? 1 : 0) > 1) throw BadInput("name one target");
  const Target target = operands.empty() ? loadTarget(invocation) : loadTarget(invocation, operands.front());

  const std::string_view form = arguments.choice("form", {"xml", "board", "parameters"});
  if (form == "xml") return invocation.print(descriptionAsXml(target));
  if (form == "board") return invocation.print(boardTemplateOf(target));
  Table table({"Parameter", "Value", "Meaning"});
  for (const Parameter& parameter : target.parameters())
    table.add({parameter.name, parameter.value, parameter.meaning});
  invocation.print(table.text());
}

}  // namespace

Command targetCommand() {
  return {.name = "target",
          .synopsis = "[NAME|FILE.xml] [--form xml|board|parameters] [OPTION]...",
          .summary = "Check a target description, and print one to start your own from.",
          .example = "jopt target jop --set read-wait=3 --form board",
          .options =
              Options{{"form", "xml|board|parameters",
                       "The whole description (the default), a short one that extends it, or a table of its "
                       "parameters."}} +
              targetOptions(),
          .run = runTarget};
}

}  // namespace jopt
