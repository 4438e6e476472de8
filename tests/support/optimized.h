#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tests/support/paths.h"
#include "tests/support/programs.h"

namespace jopt::test {

/// A run of `jopt optimize` on a program whose main class is t.Main, with each pass verified.
class Optimized {
 public:
  /// `source` is the text of t/Main.java. Each entry is a method of t.Main.
  Optimized(const std::string& source, const std::vector<std::string>& entries,
            const std::vector<std::string>& options = {"--max-code-size", "20k"});
  Optimized(const JavaSources& sources, const std::vector<std::string>& entries,
            const std::vector<std::string>& options);
  Optimized(const Optimized&) = delete;
  Optimized& operator=(const Optimized&) = delete;
  ~Optimized();

  /// What the JVM prints for the input and for the output.
  std::string printedBefore() const;
  std::string printedAfter() const;

  /// Methods go by the name that follows `t.`, as in `Main.step`.
  bool has(std::string_view method) const;
  const Code& code(std::string_view method) const;
  long count(std::string_view method, Opcode opcode) const;
  long countCalls(std::string_view method) const;
  /// The instructions with this opcode that lie in a loop.
  long countInLoops(std::string_view method, Opcode opcode) const;
  std::size_t countLoops(std::string_view method) const;

  bool applied(std::string_view kind, std::string_view method) const;
  /// The reasons for which candidates of the kind were turned down, one to a line.
  std::string refusals(std::string_view kind, std::string_view method) const;
  std::uint64_t boundBefore(std::string_view entry) const;
  std::uint64_t bound(std::string_view entry) const;

  const nlohmann::json& report() const { return *report_; }
  std::filesystem::path output() const { return scratch_ / "out.jar"; }

 private:
  ScratchFolder scratch_;
  CompiledJava input_;
  Program program_;
  std::unique_ptr<nlohmann::json> report_;
};

}  // namespace jopt::test
