#include "classfile/model/listing.h"
#include "driver/application/application.h"
#include "driver/commands/commands.h"
#include "report/forms.h"

namespace jopt {
namespace {

std::vector<const Method*> methodsToDump(const Arguments& arguments, const Application& application) {
  std::vector<const Method*> methods;
  for (const std::string& typed : arguments.values("method")) methods.push_back(&application.method(typed));
  if (!methods.empty()) return methods;
  for (const auto& [name, type] : application.program.classes()) {
    for (const Method& method : type.methods) methods.push_back(&method);
  }
  return methods;
}

void runDump(Invocation& invocation) {
  const std::string_view form =
      invocation.arguments().choice("form", {"bytecode", "cfg", "ssa", "linked", "calls"});
  Application application(invocation);
  if (form == "linked") application.prepare(invocation.diagnostics());
  const LinkModel model(application.program, application.target);
  std::optional<CallGraph> calls;
  if (form == "calls") calls.emplace(application.program, application.target.semantics(), application.usage);

  const auto textInForm = [&](const Method& method) {
    if (form == "bytecode" || !method.code) return listingOf(method);
    if (form == "cfg") return cfgForm(method);
    if (form == "ssa") return ssaForm(method);
    return calls ? callsForm(method, *calls) : linkedForm(method, model, application.target);
  };
  std::string separator;
  for (const Method* method : methodsToDump(invocation.arguments(), application)) {
    invocation.print(separator + textInForm(*method));
    separator = "\n";
  }
}

}  // namespace

Command dumpCommand() {
  return {.name = "dump",
          .synopsis = "INPUT... [--method METHOD]... [--form FORM] [OPTION]...",
          .summary = "Print methods as jopt sees them.",
          .example = "jopt dump app.jar --method app.Control.step --form linked",
          .options = Options{{"method", "METHOD", "The default is every method.", true},
                             {"form", "FORM", "bytecode (the default), cfg, ssa, linked or calls."}} +
                     applicationOptions(),
          .run = runDump};
}

}  // namespace jopt
