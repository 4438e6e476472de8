#include "driver/cli/help.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "report/table.h"

namespace jopt {
namespace {

constexpr std::string_view tagline = "bound and lower the worst-case execution time of Java firmware for JOP";

constexpr std::array<std::pair<int, std::string_view>, 5> exitStatusMeanings{{
    {0, "Done."},
    {1, "A demand was not met, such as a deadline or a size limit."},
    {2, "Bad usage or bad input."},
    {3, "No bound exists, as with an unbounded loop."},
    {70, "A fault in jopt."},
}};

std::string spellingOf(const Option& option) {
  return fmt::format("{}--{}{}{}{}", option.letter ? fmt::format("-{}, ", option.letter) : "", option.name,
                     option.value.empty() ? "" : " ", option.value, option.repeats ? "..." : "");
}

std::string helpRow(std::string_view term, std::string_view description, std::size_t column) {
  return wrapped(fmt::format("  {}", term), description, column);
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    switch (c) {
      case '-': escaped += "\\-"; break;
      case '\\': escaped += "\\e"; break;
      case '\'': escaped += "\\(aq"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

}  // namespace

std::string_view version() {
  return JOPT_VERSION;
}

std::string versionLine() {
  return "jopt " JOPT_VERSION "\n";
}

std::string overviewHelp(std::span<const Command> commands) {
  std::string text = fmt::format("jopt: {}\n\nUsage: jopt COMMAND [ARGUMENT]...\n\nCommands:\n", tagline);
  for (const Command& command : commands) text += helpRow(command.name, command.summary, 14);
  text +=
      "\n`jopt COMMAND --help` has its options and an example, and `jopt --version` the version.\n"
      "An argument @FILE stands for the words in that file.\n\nExit status:\n";
  for (const auto& [status, meaning] : exitStatusMeanings)
    text += helpRow(std::to_string(status), meaning, 6);
  return text;
}

std::string commandHelp(const Command& command) {
  std::string text =
      fmt::format("Usage: jopt {} {}\n\n{}\n", command.name, command.synopsis, command.summary);
  if (!command.options.empty()) text += "\nOptions:\n";
  for (const Option& option : command.options) text += helpRow(spellingOf(option), option.help, 32);
  return text + fmt::format("\nExample:\n  {}\n", command.example);
}

std::string manPage(std::span<const Command> commands) {
  std::string page = fmt::format(
      ".TH JOPT 1 \"\" \"jopt " JOPT_VERSION
      "\"\n.SH NAME\njopt \\- {}\n.SH SYNOPSIS\n.B jopt\n.I COMMAND\n.RI [ ARGUMENT ]...\n.SH DESCRIPTION\n"
      "An INPUT is a jar, a folder of classes or a class file. A METHOD is pkg.Class.name, with a descriptor "
      "where the name is overloaded. An argument @FILE stands for the words in that file.\n.SH COMMANDS\n",
      tagline);
  for (const Command& command : commands) {
    page += fmt::format(".SS jopt {} {}\n{}\n", command.name, roff(command.synopsis), roff(command.summary));
    for (const Option& option : command.options) {
      page += fmt::format(".TP\n.B {}\n{}\n", roff(spellingOf(option)), roff(option.help));
    }
    page += fmt::format(".PP\nExample:\n.IP\n.B {}\n", roff(command.example));
  }
  page += ".SH EXIT STATUS\n";
  for (const auto& [status, meaning] : exitStatusMeanings) {
    page += fmt::format(".TP\n.B {}\n{}\n", status, meaning);
  }
  return page + ".SH SEE ALSO\nThe manual, which is installed in share/doc/jopt.\n";
}

std::string bashCompletion(std::span<const Command> commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += fmt::format("{} ", command.name);
    std::string options;
    for (const Option& option : command.options) options += fmt::format(" --{}", option.name);
    cases += fmt::format("    {}) words='--help{}' ;;\n", command.name, options);
  }
  return fmt::format(R"(# shellcheck shell=bash
_jopt() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}} in
{}  esac
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $word != -* ]]; then
    words=
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _jopt jopt
)",
                     cases, names);
}

}  // namespace jopt
