#pragma once

#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

namespace jopt {

/// Where a command speaks: the process's own streams, or the buffers of a batch job.
class Console {
 public:
  Console(std::ostream& out, std::ostream& err, bool errIsTerminal = false)
      : out_(out), err_(err), errIsTerminal_(errIsTerminal) {}

  void print(std::string_view text);
  /// Throws BadInput if some of what was printed could not be written.
  void checkPrinted() const;
  void printToError(std::string_view text);
  /// Prints `jopt: warning: text` and the like to standard error.
  void message(std::string_view severity, std::string_view text);

  /// One line on a terminal, which the next output replaces. Elsewhere it shows nothing.
  void showProgress(std::string_view stage, std::size_t done, std::size_t total);

  /// Makes commands leave their JSON here, even if no option asks for it.
  void keepReport() { report_.emplace(); }
  std::optional<std::string>& report() { return report_; }

 private:
  void clearProgress();

  std::ostream& out_;
  std::ostream& err_;
  bool errIsTerminal_;
  std::string progress_;
  std::optional<std::string> report_;
};

}  // namespace jopt
