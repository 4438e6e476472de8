#include "driver/commands/named_files.h"

#include <algorithm>
#include <exception>
#include <sstream>
#include <string>

#include "driver/application/application.h"
#include "driver/cli/earlier_output.h"
#include "driver/commands/commands.h"
#include "support/error.h"
#include "support/files.h"
#include "targets/linker/image_file.h"

namespace jopt {
namespace {

void noteNamed(const std::filesystem::path& input) {
  if (!isStream(input)) noteRead(input);
}

void surveyArguments(Invocation& invocation, const Options& options, NamedFiles& files) {
  const Arguments& arguments = invocation.arguments();
  files.outputs = outputsNamedBy(arguments, options);
  for (const std::string& operand : arguments.operands()) {
    const std::filesystem::path input = arguments.resolve(operand);
    noteNamed(input);
    files.programs.push_back(realPathOf(input));
    if (hasExtension(input, ".jop")) noteNamed(linkInformationPath(input));
  }
  for (const Option& option : options) {
    if (option.writes != Writes::Nothing) continue;
    if (option.value == "FILE") std::ranges::for_each(arguments.paths(option.name), noteNamed);
    if (option.value == "PATH") std::ranges::for_each(arguments.searchPath(option.name), noteNamed);
  }
  try {
    if (arguments.has("target")) loadTarget(invocation);
  } catch (const BadInput&) {
    return;  // The descriptions up to the faulty one have been noted.
  }
}

/// Any word may be meant as a file, or hold some, as `--library=a.jar:b.jar` does.
void noteFilesAmong(const std::vector<std::string>& words, const std::filesystem::path& folder) {
  for (const std::string& word : words) {
    std::vector<std::string> names =
        splitAt(word.substr(word.starts_with('@') ? 1 : word.find('=') + 1), ':');
    names.push_back(word);
    for (const std::string& name : names) {
      if (std::error_code absent; is_regular_file(folder / name, absent)) noteNamed(folder / name);
    }
  }
}

}  // namespace

NamedFiles filesNamedBy(const CommandLine& line) {
  FileLedger ledger;
  ledger.spareStreams();
  const FileLedger::Scope scope(&ledger);
  std::ostringstream unheard;
  Console console(unheard, unheard);
  NamedFiles files;
  std::vector<std::string> words;
  try {
    const Command command = findCommand(line.words.front());
    words = wordsAfterCommand(line, command);
    Invocation invocation(argumentsOf(line, command, words), console);
    if (command.translate) {
      const NativeLine native = command.translate(invocation);
      Invocation translated(Arguments(native.words, native.options, line.file.parent_path()), console);
      surveyArguments(translated, native.options, files);
    } else {
      surveyArguments(invocation, command.options, files);
    }
  } catch (const std::exception&) {
    files.areGuessed = true;
    for (const auto& some : {line.words, line.defaults, words}) noteFilesAmong(some, line.file.parent_path());
  }
  files.inputs = ledger.inputs();
  return files;
}

std::vector<FileLedger::Output> outputsNamedBy(const Arguments& arguments, const Options& options) {
  using enum FileLedger::Kind;
  std::vector<FileLedger::Output> outputs;
  for (const Option& option : options) {
    if (option.writes == Writes::Nothing || arguments.value(option.name).value_or("-") == "-") continue;
    const std::filesystem::path named = *arguments.path(option.name);
    if (isStream(named)) continue;
    const auto add = [&](const std::filesystem::path& path) {
      outputs.push_back({.option = "--" + std::string(option.name),
                         .path = path,
                         .kind = option.writes == Writes::Rows ? AppendedFile : File,
                         .replacesForeignFile = isForeignFile(path)});
    };
    add(named);
    const bool isImage = hasExtension(option.value, ".jop") || hasExtension(named, ".jop");
    if (option.writes == Writes::Program && isImage) add(linkInformationPath(named));
  }
  return outputs;
}

}  // namespace jopt
