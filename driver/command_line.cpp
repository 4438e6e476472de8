#include "driver/command_line.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/cli/help.h"
#include "driver/cli/response_file.h"
#include "driver/commands/commands.h"
#include "support/parallel.h"
#include "support/spelling.h"

namespace jopt {
namespace {

constexpr std::uint64_t mostThreads = 1024;

bool asksForHelp(std::string_view word) {
  return word == "--help" || word == "-h";
}

void invoke(const Command& command, Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  try {
    if (const std::optional<std::uint64_t> jobs = arguments.number("jobs")) {
      withThreads(std::min(*jobs, mostThreads), [&] { command.run(invocation); });
    } else {
      command.run(invocation);
    }
  } catch (...) {
    invocation.flushWarnings();
    throw;
  }
  invocation.flushWarnings();
  if (arguments.has("depfile")) invocation.writeTo("depfile", invocation.dependencyRule());
}

void dispatch(const CommandLine& line, Console& console) {
  const auto& [given, defaults, folder] = line;
  if (given.empty()) throw BadInput("no command is given\n\n" + overviewHelp(allCommands()));
  if (asksForHelp(given.front())) return console.print(overviewHelp(allCommands()));
  if (given.front() == "--version") return console.print(versionLine());

  const Command command = findCommand(given.front());
  ExpandedWords rest{{given.begin() + 1, given.end()}};
  if (!command.parsesItsOwnWords) rest = expandResponseFiles(rest.words, folder);
  if (std::ranges::any_of(rest.words, asksForHelp)) return console.print(commandHelp(command));
  if (command.parsesItsOwnWords) rest.words.insert(rest.words.begin(), "--");

  const ExpandedWords shared = expandResponseFiles(defaults, folder);
  Arguments arguments(rest.words, command.options, folder);
  arguments.addDefaults(Arguments(shared.words, command.options), command.options);

  Invocation invocation(std::move(arguments), console);
  for (const std::filesystem::path& file : rest.filesRead) invocation.dependOn(file);
  for (const std::filesystem::path& file : shared.filesRead) invocation.dependOn(file);
  invoke(command, invocation);
}

}  // namespace

Command findCommand(std::string_view name) {
  std::vector<std::string> names;
  for (Command& command : allCommands()) {
    if (command.name == name) return std::move(command);
    names.emplace_back(command.name);
  }
  throw BadInput(fmt::format("unknown command {}{}", name, didYouMean(name, names)));
}

void runInPlaceOf(Invocation& original, const Command& command, const std::vector<std::string>& words) {
  Invocation translated(Arguments(words, command.options, original.arguments().folder()), original.console());
  invoke(command, translated);
}

ExitStatus runCommandLine(const CommandLine& line, Console& console) {
  const auto fail = [&](ExitStatus status, std::string_view message) {
    console.message(status == ExitStatus::InternalFault ? "internal fault" : "error", message);
    return status;
  };
  try {
    dispatch(line, console);
    return ExitStatus::Done;
  } catch (const Error& error) {
    return fail(error.status(), error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(ExitStatus::BadInput, fmt::format("{}: {}", error.path1().string(), error.code().message()));
  } catch (const std::exception& error) {
    return fail(ExitStatus::InternalFault, error.what());
  }
}

}  // namespace jopt
