#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "driver/cli/arguments.h"
#include "driver/cli/console.h"
#include "support/diagnostics.h"

namespace jopt {

/// One run of one command. All that it prints or writes goes through here, so several can run at once.
class Invocation {
 public:
  Invocation(Arguments arguments, Console& console) : arguments_(std::move(arguments)), console_(console) {}

  const Arguments& arguments() const { return arguments_; }
  Console& console() { return console_; }
  Diagnostics& diagnostics() { return diagnostics_; }

  /// Whether an option such as `--json -` takes standard output for itself.
  bool reportsToStandardOutput() const;
  /// To standard output, or to standard error if that is taken.
  void print(std::string_view text);
  void flushWarnings();

  /// Whether `--json` or a batch asks for the JSON report.
  bool wantsJson() const;
  void writeJson(const std::string& document);
  /// Writes the file that an option names, or to standard output if it names `-`.
  void writeTo(std::string_view option, std::string_view content);
  void write(const std::filesystem::path& output, std::string_view content);
  /// For an output that `writer` puts in place itself, atomically.
  void writeWith(const std::filesystem::path& output, const std::function<void()>& writer);

  /// Notes a file or folder for `--depfile`.
  void dependOn(const std::filesystem::path& input) { inputs_.insert(input.lexically_normal()); }
  /// For a list of files that grows until the command ends.
  void dependOn(std::function<std::vector<std::filesystem::path>()> inputs) {
    lateInputs_ = std::move(inputs);
  }
  /// A rule for Make and Ninja, by which all that was written depends on all that was read.
  std::string dependencyRule();

 private:
  Arguments arguments_;
  Console& console_;
  Diagnostics diagnostics_;
  std::set<std::filesystem::path> inputs_;
  std::function<std::vector<std::filesystem::path>()> lateInputs_;
  std::vector<std::filesystem::path> outputs_;
};

}  // namespace jopt
