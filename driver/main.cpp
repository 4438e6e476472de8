#include <unistd.h>

#include <iostream>

#include "driver/cli/interruption.h"
#include "driver/commands/command_line.h"

int main(int argc, char** argv) {
  jopt::deferInterruptsWhileWriting();
  jopt::Console console(std::cout, std::cerr, isatty(STDERR_FILENO) != 0);
  return static_cast<int>(jopt::runCommandLine({.words = {argv + 1, argv + argc}}, console));
}
