#include "driver/commands/command_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <utility>

#include "driver/cli/help.h"
#include "driver/cli/response_file.h"
#include "driver/commands/commands.h"
#include "support/file_ledger.h"
#include "support/parallel.h"
#include "support/spelling.h"

namespace jopt {
namespace {

constexpr std::uint64_t mostThreads = 1024;

bool asksForHelp(std::string_view word) {
  return word == "--help" || word == "-h";
}

void runOnThreads(const Command& command, Invocation& invocation) {
  const std::optional<std::uint64_t> jobs = invocation.arguments().number("jobs");
  if (!jobs) return command.run(invocation);
  withThreads(std::min(*jobs, mostThreads), [&] { command.run(invocation); });
}

void invoke(const Command& command, Invocation& invocation) {
  invocation.outputs().declare(command.options);
  try {
    runOnThreads(command, invocation);
  } catch (const DemandNotMet&) {
    invocation.flushWarnings();
    invocation.outputs().deliverReports();
    throw;
  } catch (...) {
    invocation.flushWarnings();
    throw;
  }
  invocation.flushWarnings();
  invocation.outputs().deliver();
}

void dispatch(const CommandLine& line, Console& console) {
  const auto& [given, defaults, file] = line;
  if (given.empty()) throw BadInput("no command is given\n\n" + overviewHelp(allCommands()));
  if (asksForHelp(given.front())) return console.print(overviewHelp(allCommands()));
  if (given.front() == "--version") return console.print(versionLine());

  FileLedger ledger(FileLedger::current());
  const FileLedger::Scope scope(&ledger);
  if (!file.empty()) ledger.noteRead(file);

  const Command command = findCommand(given.front());
  std::vector<std::string> words = wordsAfterCommand(line, command);
  if (std::ranges::any_of(words, asksForHelp)) return console.print(commandHelp(command));
  if (command.translate && std::ranges::count(words, "--version") != 0) return console.print(versionLine());
  Invocation invocation(argumentsOf(line, command, std::move(words)), console);
  invoke(command, invocation);
}

}  // namespace

std::vector<std::string> wordsAfterCommand(const CommandLine& line, const Command& command) {
  const std::vector<std::string> words(line.words.begin() + 1, line.words.end());
  return command.translate ? words : expandResponseFiles(words, line.file.parent_path());
}

Arguments argumentsOf(const CommandLine& line, const Command& command, std::vector<std::string> words) {
  const std::filesystem::path folder = line.file.parent_path();
  if (command.translate) words.insert(words.begin(), "--");
  Arguments arguments(words, command.options, folder);
  arguments.addDefaults(Arguments(expandResponseFiles(line.defaults, folder), command.options),
                        command.options);
  return arguments;
}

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
    console.checkPrinted();
    return ExitStatus::Done;
  } catch (const Error& error) {
    return fail(error.status(), error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(ExitStatus::BadInput, fmt::format("{}: {}", error.path1().string(), error.code().message()));
  } catch (const std::bad_alloc&) {
    return fail(ExitStatus::BadInput, "out of memory; allow jopt more, or use fewer --jobs");
  } catch (const std::exception& error) {
    return fail(ExitStatus::InternalFault, error.what());
  }
}

}  // namespace jopt
