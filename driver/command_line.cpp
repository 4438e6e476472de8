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

void dispatch(const std::vector<std::string>& given, Console& console, const std::filesystem::path& folder) {
  if (given.empty()) throw BadInput("no command is given\n\n" + overviewHelp(allCommands()));
  if (asksForHelp(given.front())) return console.print(overviewHelp(allCommands()));
  if (given.front() == "--version") return console.print(versionLine());

  const Command command = findCommand(given.front());
  ExpandedWords rest{{given.begin() + 1, given.end()}};
  if (!command.parsesItsOwnWords) rest = expandResponseFiles(rest.words, folder);
  if (std::ranges::any_of(rest.words, asksForHelp)) return console.print(commandHelp(command));
  if (command.parsesItsOwnWords) rest.words.insert(rest.words.begin(), "--");

  Invocation invocation(Arguments(rest.words, command.options, folder), console);
  for (const std::filesystem::path& file : rest.filesRead) invocation.dependOn(file);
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

ExitStatus runCommandLine(const std::vector<std::string>& words, Console& console,
                          const std::filesystem::path& folder) {
  const auto fail = [&](ExitStatus status, std::string_view message) {
    console.message(status == ExitStatus::InternalFault ? "internal fault" : "error", message);
    return status;
  };
  try {
    dispatch(words, console, folder);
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
