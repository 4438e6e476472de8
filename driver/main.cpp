#include "driver/command_line.h"

int main(int argc, char** argv) {
  return static_cast<int>(jopt::runCommandLine({argv + 1, argv + argc}));
}
