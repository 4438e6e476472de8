#include "driver/application/application.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/reach/roots.h"
#include "classfile/load.h"
#include "classfile/model/names.h"
#include "driver/cli/quantities.h"
#include "prepare/desugar/desugar.h"
#include "prepare/prepare.h"
#include "report/numbers.h"
#include "support/error.h"
#include "wcet/facts/binding.h"

namespace jopt {
namespace {

LoadedProgram loadInputs(Invocation& invocation, std::span<const std::string> inputs, const Target& target) {
  if (inputs.empty()) throw BadInput("no input is given: name a jar, a folder of classes or a class file");
  LoadOptions options{.libraries = invocation.arguments().searchPath("library"),
                      .runsOnJvm = target.semantics().runsOnJdk()};
  for (const std::string& input : inputs) options.inputs.push_back(invocation.arguments().resolve(input));
  return loadProgram(options, invocation.diagnostics());
}

Symbol mainClassOf(const Arguments& arguments, const Program& program, Symbol fromManifest) {
  const std::string typed = arguments.value("main").value_or(fromManifest.str());
  if (typed.empty()) return {};
  const std::string_view namedBy = arguments.has("main") ? "--main" : "the jar's Main-Class";
  try {
    const Class& main = classNamed(program, typed);
    if (mainOf(program, main) == nullptr && program.hasWholeHierarchy(main.name)) {
      throw BadInput(fmt::format("{} has no method main", displayName(main.name)));
    }
    return main.name;
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}: {}", namedBy, error.what()));
  }
}

std::vector<MemberRef> entriesOf(const Arguments& arguments, const Application& application) {
  std::vector<MemberRef> entries;
  for (const std::string& typed : arguments.values("entry")) {
    const Method& named = application.method(typed);
    const Method& entry =
        *application.program.resolveMethod(afterDesugaring(application.program, named.ref()));
    if (entry.flags.has(Flag::Abstract)) {
      throw BadInput(fmt::format("--entry {}: it is abstract; name a method that implements it", typed));
    }
    if (std::ranges::find(entries, entry.ref()) == entries.end()) entries.push_back(entry.ref());
  }
  return entries;
}

/// A deadline that names its entry wins over one for all, and of two alike the tighter.
Deadlines deadlinesOf(const Arguments& arguments, const Application& application) {
  const std::vector<MemberRef>& entries = application.usage.entries;
  Deadlines own;
  Deadlines shared;
  for (const std::string& typed : arguments.values("deadline")) {
    const auto refusal = [&](std::string_view why) {
      return BadInput(fmt::format("--deadline {}: {}", typed, why));
    };
    const std::size_t equals = typed.find('=');
    const auto cycles = parseCycles(typed.substr(equals + 1), application.target.clockHertz());
    if (cycles.value_or(0) == 0)
      throw refusal("expected a time above zero, such as 5000 (cycles), 250us or 1.5ms");
    const auto tighten = [&](Deadlines& deadlines, const MemberRef& entry) {
      if (!deadlines.contains(entry) || *cycles < deadlines[entry]) deadlines[entry] = *cycles;
    };
    if (entries.empty()) throw refusal("there is no --entry");
    if (equals == std::string::npos) {
      for (const MemberRef& entry : entries) tighten(shared, entry);
      continue;
    }
    const MemberRef entry =
        afterDesugaring(application.program, application.method(typed.substr(0, equals)).ref());
    if (std::ranges::find(entries, entry) == entries.end()) throw refusal("that method is not an --entry");
    tighten(own, entry);
  }
  own.merge(shared);
  return own;
}

}  // namespace

Options targetOptions() {
  return {
      {"target", "NAME|FILE.xml", "jop (the default), jvm, or your own description."},
      {"set", "KEY=VALUE", "Override a parameter of the target, such as read-wait or cache-bytes.", true}};
}

Options applicationOptions() {
  return Options{
             {"main", "CLASS", "The program starts here and is closed. The default is the jar's Main-Class."},
             {"keep", "PATTERN",
              "Classes or members that are used from outside: a.B, a.B.f, a.b.* or a.b.**.", true},
             {"volatile", "PATTERN", "Fields that something outside the program reads or writes.", true},
             {"single-thread", "",
              "Promise that code outside the inputs never runs at the same time as theirs."},
             {"enable-assertions", "", "On JOP, let `assert` statements run."},
             {"library", "PATH", "Classes to read and never to write: a jar, a folder or a JDK home.", true},
             {"source-path", "PATH", "Where the sources with // @WCA annotations are.", true},
             {"flow-facts", "FILE", "Flow facts for code whose source cannot be changed.", true}} +
         targetOptions() +
         Options{fileOption("depfile", Writes::Product, "List what was read, for Make and Ninja."),
                 {"jobs", "N", "Threads. The result does not depend on it.", false, 'j'}};
}

std::vector<std::string> applicationWords(const Arguments& arguments) {
  std::vector<std::string> words;
  for (const Option& option : applicationOptions()) {
    if (option.name == "depfile" || option.name == "jobs") continue;
    for (const std::string& value : arguments.values(option.name)) {
      words.push_back(fmt::format("--{}{}{}", option.name, option.value.empty() ? "" : "=", value));
    }
  }
  return words;
}

Target loadTarget(Invocation& invocation) {
  return loadTarget(invocation, invocation.arguments().value("target").value_or("jop"));
}

Target loadTarget(Invocation& invocation, const std::string& name) {
  const Arguments& arguments = invocation.arguments();
  const bool isFile = name.find_first_of("./") != std::string::npos;
  return Target::load(isFile ? arguments.resolve(name).string() : name, arguments.values("set"));
}

Application::Application(Invocation& invocation, std::span<const std::string> inputs)
    : target(loadTarget(invocation)) {
  const Arguments& arguments = invocation.arguments();
  LoadedProgram loaded = loadInputs(invocation, inputs, target);
  program = std::move(loaded.program);
  launcher = std::move(loaded.launcher);

  usage.mainClass = mainClassOf(arguments, program, loaded.mainClass);
  usage.entries = entriesOf(arguments, *this);
  usage.keepPatterns = arguments.values("keep");
  usage.volatilePatterns = arguments.values("volatile");
  usage.isSingleThreaded = arguments.has("single-thread");
  usage.enablesAssertions = arguments.has("enable-assertions");
  warnOfUnmatchedPatterns(invocation, program, "keep");
  warnOfUnmatchedPatterns(invocation, program, "volatile");
  deadlines = deadlinesOf(arguments, *this);

  fileFacts = bindFlowFacts(program, target, arguments.searchPath("source-path"),
                            arguments.paths("flow-facts"), invocation.diagnostics());
  invocation.outputs().checkDepfileAhead();
}

bool Application::prepare(Diagnostics& diagnostics) {
  const bool changed = prepareForTarget(program, target, usage, diagnostics);
  usage = afterDesugaring(program, usage);
  for (const auto& [entry, deadline] : std::exchange(deadlines, {}))
    deadlines[afterDesugaring(program, entry)] = deadline;
  return changed;
}

const Method& Application::method(std::string_view typed) const {
  return methodNamed(program, typed, usage.mainClass);
}

std::optional<Profile> loadProfile(Invocation& invocation, const Program& program) {
  const std::optional<std::filesystem::path> file = invocation.arguments().path("profile");
  if (!file) return std::nullopt;
  Profile profile = Profile::read(*file);
  const std::vector<MemberRef> stale = profile.staleMethods(program);
  if (stale.empty()) return profile;
  if (stale.size() == profile.methods.size()) {
    throw BadInput(fmt::format("{}: is the profile of another program; run this one again", file->string()));
  }
  invocation.diagnostics().warn(
      fmt::format("{}: is of other code for {}, such as {}, whose branch counts are ignored", file->string(),
                  counted(stale.size(), "method"), displayName(stale.front())));
  return profile;
}

void warnOfUnmatchedPatterns(Invocation& invocation, const Program& program, std::string_view option) {
  for (const std::string& problem : NamePatterns(invocation.arguments().values(option)).unmatched(program)) {
    invocation.diagnostics().warn(fmt::format("--{}: {}", option, problem));
  }
}

}  // namespace jopt
