#include <unistd.h>

#include <iostream>

#include "driver/cli/interruption.h"
#include "driver/command_line.h"

int main(int argc, char** argv) {
  jopt::deferInterruptsWhileWriting();
  jopt::Console console(std::cout, std::cerr, isatty(STDERR_FILENO) != 0);
  const jopt::ExitStatus status = jopt::runCommandLine({.words = {argv + 1, argv + argc}}, console);
  if (std::cout) return static_cast<int>(status);
  console.message("error", "cannot write to standard output");
  return static_cast<int>(jopt::ExitStatus::BadInput);
}
