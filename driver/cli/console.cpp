#include "driver/cli/console.h"

#include <fmt/core.h>

#include "support/error.h"

namespace jopt {

void Console::print(std::string_view text) {
  clearProgress();
  out_ << text << std::flush;
}

void Console::checkPrinted() const {
  if (!out_) throw BadInput("cannot write to standard output");
}

void Console::printToError(std::string_view text) {
  clearProgress();
  err_ << text << std::flush;
}

void Console::message(std::string_view severity, std::string_view text) {
  printToError(fmt::format("jopt: {}: {}{}", severity, text, text.ends_with('\n') ? "" : "\n"));
}

void Console::showProgress(std::string_view stage, std::size_t done, std::size_t total) {
  if (!errIsTerminal_) return;
  std::string line = total == 0 ? std::string(stage) : fmt::format("{}: {}%", stage, 100 * done / total);
  if (line == progress_) return;
  progress_ = std::move(line);
  err_ << '\r' << progress_ << "\x1b[K" << std::flush;
}

void Console::clearProgress() {
  if (progress_.empty()) return;
  progress_.clear();
  err_ << "\r\x1b[K" << std::flush;
}

}  // namespace jopt
