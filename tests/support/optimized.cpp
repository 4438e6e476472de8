#include "tests/support/optimized.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "ir/graph/cfg.h"
#include "ir/graph/loops.h"
#include "support/error.h"

namespace jopt::test {
namespace {

bool isAbout(const nlohmann::json& item, std::string_view method) {
  const std::string name = item.at("method");
  return name.substr(0, name.find('(')) == "t." + std::string(method);
}

const nlohmann::json& entryIn(const nlohmann::json& report, std::string_view method) {
  const nlohmann::json& entries = report.at("entries");
  const auto entry = std::find_if(entries.begin(), entries.end(),
                                  [&](const nlohmann::json& item) { return isAbout(item, method); });
  ensure(entry != entries.end(), "the method is an entry");
  return *entry;
}

std::string printedBy(const std::filesystem::path& classPath) {
  const Outcome run = runJava(classPath.string() + ":" + nativesForJvm().string(), "t.Main");
  ensure(run.status == 0 && !run.out.empty(), run.err);
  return run.out;
}

}  // namespace

Optimized::Optimized(const std::string& source, const std::vector<std::string>& entries,
                     const std::vector<std::string>& options)
    : Optimized(JavaSources{{"t/Main.java", source}}, entries, options) {}

Optimized::Optimized(const JavaSources& sources, const std::vector<std::string>& entries,
                     const std::vector<std::string>& options)
    : input_(compileJava(sources)) {
  std::vector<std::string> arguments{"optimize",     input_.classes,    "--main", "t.Main", "--source-path",
                                     input_.sources, "--verify-passes", "--json", "-",      "-o",
                                     output()};
  for (const std::string& entry : entries) arguments.insert(arguments.end(), {"--entry", entry});
  arguments.insert(arguments.end(), options.begin(), options.end());
  const Outcome outcome = runJopt(arguments);
  ensure(outcome.status == 0, outcome.err);
  report_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(outcome.out));
  program_ = loadClasses({output()});
}

Optimized::~Optimized() = default;

std::string Optimized::printedBefore() const {
  return printedBy(input_.classes);
}

std::string Optimized::printedAfter() const {
  return printedBy(output());
}

bool Optimized::has(std::string_view method) const {
  try {
    return methodOf(program_, "t." + std::string(method)).code != nullptr;
  } catch (const BadInput&) {
    return false;
  }
}

const Code& Optimized::code(std::string_view method) const {
  return *methodOf(program_, "t." + std::string(method)).code;
}

long Optimized::count(std::string_view method, Opcode opcode) const {
  return std::ranges::count(code(method).instructions, opcode, &Instruction::opcode);
}

long Optimized::countCalls(std::string_view method) const {
  return std::ranges::count_if(code(method).instructions, isInvoke, &Instruction::opcode);
}

long Optimized::countInLoops(std::string_view method, Opcode opcode) const {
  const Code& body = code(method);
  const Cfg cfg(body);
  const LoopTree loops(cfg.graph());
  long found = 0;
  for (InstructionIndex i = 0; i < body.instructions.size(); ++i) {
    if (body.instructions[i].opcode == opcode && loops.loopOf(cfg.blockOf(i)) != noLoop) ++found;
  }
  return found;
}

std::size_t Optimized::countLoops(std::string_view method) const {
  return LoopTree(Cfg(code(method)).graph()).loops().size();
}

bool Optimized::applied(std::string_view kind, std::string_view method) const {
  const nlohmann::json& decisions = report_->at("decisions");
  return std::any_of(decisions.begin(), decisions.end(), [&](const nlohmann::json& decision) {
    return decision.at("kind") == std::string(kind) && isAbout(decision, method) &&
           decision.at("applied") == true;
  });
}

std::string Optimized::refusals(std::string_view kind, std::string_view method) const {
  std::string reasons;
  for (const nlohmann::json& decision : report_->at("decisions")) {
    if (decision.at("kind") != std::string(kind) || !isAbout(decision, method) ||
        decision.at("applied") == true)
      continue;
    reasons += decision.at("reason").get<std::string>() + '\n';
  }
  return reasons;
}

std::uint64_t Optimized::boundBefore(std::string_view entry) const {
  return entryIn(*report_, entry).at("bound_before");
}

std::uint64_t Optimized::bound(std::string_view entry) const {
  return entryIn(*report_, entry).at("bound");
}

}  // namespace jopt::test
