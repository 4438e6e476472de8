#pragma once

#include <optional>
#include <span>
#include <string>

#include "analysis/calls/call_graph.h"
#include "driver/cli/invocation.h"
#include "report/setting.h"
#include "targets/profile.h"

namespace jopt {

/// `--target` and `--set`.
Options targetOptions();
/// The options that Application reads, but for `--entry` and `--deadline`, which not every command takes.
Options applicationOptions();
/// Those of them that were given and decide the result, each as `--name=value`.
std::vector<std::string> applicationWords(const Arguments& arguments);

constexpr Option entryOption{"entry", "METHOD", "A method to time, as pkg.Class.name or pkg.Class.name(I)V.",
                             true};
constexpr Option deadlineOption{"deadline", "[METHOD=]TIME",
                                "In cycles, us or ms, for one entry or for all. A miss gives status 1.",
                                true};
constexpr Option profileOption{"profile", "FILE", "What `jopt run --write-profile` counted in these inputs."};
constexpr Option jsonOption{.name = "json",
                            .value = "FILE",
                            .help = "Write a report as JSON; - is standard output.",
                            .writes = Writes::Report,
                            .updates = "baseline"};
constexpr Option htmlOption =
    fileOption("html", Writes::Report, "Write a report as one self-contained page.");

Target loadTarget(Invocation& invocation);
/// With a name or file in place of `--target`.
Target loadTarget(Invocation& invocation, const std::string& name);

/// The start of every command's pipeline: the user's program with its flow facts, its target and its use.
struct Application {
  /// The inputs are the command's operands. Throws BadInput.
  explicit Application(Invocation& invocation) : Application(invocation, invocation.arguments().operands()) {}
  Application(Invocation& invocation, std::span<const std::string> inputs);
  Application(const Application&) = delete;
  Application& operator=(const Application&) = delete;

  /// Rewrites the code into what the target runs. Call it once, before timing, optimizing or linking. Returns
  /// whether anything changed.
  bool prepare(Diagnostics& diagnostics);

  /// The method that the user means. Throws BadInput.
  const Method& method(std::string_view typed) const;
  Setting setting() const { return {program, target, deadlines}; }

  Target target;
  Program program;
  Usage usage;
  Deadlines deadlines;
  std::vector<FactSource> fileFacts;  ///< The lines of the flow-fact files that were attached.
  std::string launcher;               ///< See LoadedProgram.
};

/// The profile that the options name, if any, with a warning if parts of it are not of the prepared
/// `program`.
std::optional<Profile> loadProfile(Invocation& invocation, const Program& program);

/// Warns of each of the option's patterns that names nothing.
void warnOfUnmatchedPatterns(Invocation& invocation, const Program& program, std::string_view option);

}  // namespace jopt
