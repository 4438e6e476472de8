#include "wcet/facts/fact_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "classfile/model/names.h"
#include "support/error.h"
#include "support/files.h"
#include "wcet/facts/overriding.h"

namespace jopt {
namespace {

/// The loop that a line of the file names by its number, by its line, or by being the only one.
LoopId loopNamedBy(const WrittenFileLine& line, const FactAttacher& method) {
  std::vector<LoopId> loops(method.loops().loops().size());
  std::iota(loops.begin(), loops.end(), 0);
  std::ranges::sort(loops, {}, [&](LoopId loop) { return method.headerOf(loop); });
  const std::string name = fullName(method.method().ref());
  if (line.loop) {
    if (*line.loop > loops.size()) throw BadInput(fmt::format("{} has {} loops", name, loops.size()));
    return loops[*line.loop - 1];
  }
  if (line.line) {
    const auto startsElsewhere = [&](LoopId loop) {
      return method.lineOf(method.headerOf(loop)) != *line.line;
    };
    if (std::ranges::all_of(loops, startsElsewhere)) {
      std::erase_if(loops, [&](LoopId loop) { return !method.headerCovers(loop, *line.line); });
    } else {
      std::erase_if(loops, startsElsewhere);
    }
  }
  if (loops.size() == 1) return loops.front();
  const std::string where = line.line ? fmt::format(" at line {}", *line.line) : "";
  if (loops.empty()) throw BadInput(fmt::format("{} has no loop{}", name, where));
  throw BadInput(
      fmt::format("{} has {} loops{}; name one, as in '{} loop 1:'", name, loops.size(), where, line.member));
}

}  // namespace

std::vector<FactSource> FactFileReader::attachFile(const std::filesystem::path& path) {
  // What the file names may be gone from an optimized program, which carries its facts anyway.
  const bool isOptimized =
      std::ranges::any_of(program_.classes(), [](const auto& named) { return named.second.isJoptOutput; });
  std::vector<FactSource> attached;
  std::vector<std::uint32_t> passedOver;
  std::istringstream lines(readTextFile(path));
  FactSource source{Symbol(path.filename().string())};
  for (std::string line; std::getline(lines, line);) {
    ++source.line;
    bool isRead = false;
    try {
      const WrittenFileLine written = parseFactFileLine(line);
      isRead = true;
      if (written.facts.empty()) continue;
      attach(written, source) ? attached.push_back(source) : passedOver.push_back(source.line);
    } catch (const BadInput& error) {
      const std::string place = fmt::format("{}:{}", path.string(), source.line);
      if (!isRead) throw BadInput(fmt::format("{}: the line cannot be read: {}", place, error.what()));
      if (!isOptimized) throw BadInput(fmt::format("{}: {}", place, error.what()));
      diagnostics_.warn(fmt::format("{}: the fact is ignored: {}", place, error.what()));
    }
  }
  if (!passedOver.empty()) {
    diagnostics_.warn(
        fmt::format("{}:{}: ignored, since optimized code keeps the facts that it was optimized with; to "
                    "change one, optimize again",
                    path.string(), fmt::join(passedOver, ", ")));
  }
  return attached;
}

bool FactFileReader::attach(const WrittenFileLine& line, const FactSource& source) {
  bool isAttached = true;
  for (const WrittenFact& fact : line.facts) {
    if (fact.kind == WrittenFact::Kind::Field) {
      const NameScope names(program_, classNamed(program_, line.member), nullptr, nullptr);
      addMemberFact(fact, names, nullptr, source, members_);
    } else {
      isAttached &= attachToMethod(fact, line, source);
    }
  }
  return isAttached;
}

void FactFileReader::finish() {
  for (auto& [name, attacher] : attachers_) {
    Class& owner = edit_(*program_.findClass(name.owner));
    std::ranges::find(owner.methods, name, &Method::ref)->code = attacher.finish();
  }
  overrideFacts(program_.memberFacts(), members_);
}

bool FactFileReader::attachToMethod(const WrittenFact& fact, const WrittenFileLine& line,
                                    const FactSource& source) {
  using enum WrittenFact::Kind;
  const Method& method = methodNamed(program_, line.member);
  const Class& owner = *program_.findClass(method.owner);
  const NameScope names(program_, owner, &method, nullptr);
  if (fact.kind == Argument || fact.kind == Cost) {
    addMemberFact(fact, names, &method, source, members_);
    return true;
  }
  if (!method.code) throw BadInput(fmt::format("{} has no code", fullName(method.ref())));
  if (owner.isJoptOutput) return false;

  FactAttacher& attacher = attachers_.try_emplace(method.ref(), method, names).first->second;
  if (fact.isOfLoop()) {
    const LoopId loop = loopNamedBy(line, attacher);
    if (attacher.mayBeSeveralStatements(loop)) {
      diagnostics_.warn(fmt::format(
          "{}: this may be a loop that starts with another; the bound must hold for their repeats together",
          source.place()));
    }
    attacher.attachToLoop(fact, loop, source);
  } else if (fact.kind == Recursion) {
    attacher.attachRecursion(fact, source);
  } else if (line.line) {
    attacher.attachToLine(fact, *line.line, true, source);
  } else {
    throw BadInput(fmt::format("the fact needs a line of the source, as in '{} line 12:'", line.member));
  }
  return true;
}

}  // namespace jopt
