#include "wcet/facts/annotations.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "classfile/model/descriptor.h"
#include "support/error.h"
#include "wcet/facts/formula.h"
#include "wcet/facts/java_text.h"
#include "wcet/facts/loop_matching.h"
#include "wcet/facts/statement_lines.h"

namespace jopt {
namespace {

/// Places the annotations of one source in one of the classes that were compiled from it.
class AnnotationPlacer {
 public:
  AnnotationPlacer(const Program& program, const JavaSource& source, Class& owner);

  AnnotationResults run();

 private:
  /// The bounds of the statements that share one loop of the bytecode.
  struct SharedLoop {
    std::map<const JavaSource::LoopStatement*, std::uint64_t> bounds;
    FactSource source;
  };

  struct AnnotatedMethod {
    Method* method;
    FactAttacher attacher;
    std::vector<MatchedLoop> loops;
    std::map<LoopId, SharedLoop> shared;
  };

  struct LoopPlace {
    AnnotatedMethod* method;
    const MatchedLoop* loop;
    const JavaSource::LoopStatement* statement;
  };

  void place(const JavaSource::Annotation& annotation);
  void placeLoopFact(const WrittenFact& fact, const FactSource& source);
  std::vector<LoopPlace> loopsMeantBy(const WrittenFact& fact, const FactSource& source);
  bool isRuledOut(const WrittenFact& fact, std::uint32_t line, const LoopPlace& place) const;
  bool hasOwnBound(const JavaSource::LoopStatement& statement, std::uint32_t besideLine) const;
  std::uint32_t lineBelow(std::uint32_t line) const;
  void placeOtherFact(const WrittenFact& fact, const FactSource& source);
  void placeStatementFact(WrittenFact fact, AnnotatedMethod& method, std::uint32_t line, bool toLast,
                          const FactSource& source);
  void placeFieldFact(const WrittenFact& fact, const FactSource& source);
  void placeDefect(const std::string& problem, const FactSource& source);
  void finish(AnnotatedMethod& method);

  std::uint32_t lineOfLoopAnnotation(std::uint32_t line) const;
  HasCode hasCode() const {
    return [this](std::uint32_t line) { return methodsByLine_.contains(line); };
  }
  std::vector<LoopPlace> loopsAt(std::uint32_t line);
  std::vector<AnnotatedMethod*> methodsOn(std::uint32_t line);

  const Program& program_;
  const JavaSource& source_;
  Class& owner_;
  std::map<std::uint32_t, std::vector<Method*>> methodsByLine_;
  std::map<MemberRef, AnnotatedMethod> annotated_;
  AnnotationResults results_;
};

AnnotationPlacer::AnnotationPlacer(const Program& program, const JavaSource& source, Class& owner)
    : program_(program), source_(source), owner_(owner) {
  for (Method& method : owner.methods) {
    // Bridges and the like carry the line of their class.
    if (!method.code || method.flags.has(Flag::Bridge)) continue;
    Origin previous;
    for (const Instruction& instruction : method.code->instructions) {
      const Origin origin = instruction.origin;
      if (origin == std::exchange(previous, origin) || !origin.known() || origin.line() == 0) continue;
      std::vector<Method*>& methods = methodsByLine_[origin.line()];
      if (methods.empty() || methods.back() != &method) methods.push_back(&method);
    }
  }
}

AnnotationResults AnnotationPlacer::run() {
  for (const JavaSource::Annotation& annotation : source_.annotations()) place(annotation);
  for (auto& [name, method] : annotated_) finish(method);
  return std::move(results_);
}

void AnnotationPlacer::place(const JavaSource::Annotation& annotation) {
  const FactSource source{owner_.sourceFile, annotation.line};
  WrittenAnnotation written;
  try {
    written = parseAnnotation(annotation.text);
  } catch (const BadInput& error) {
    placeDefect(fmt::format("'{}' cannot be read: {}", annotation.text, error.what()), source);
  }
  if (!written.remark.empty()) {
    results_.warnings.push_back(
        fmt::format("{}: the annotation's words from '{}' on are ignored", source.place(), written.remark));
  }
  for (const WrittenFact& fact : written.facts) {
    try {
      if (fact.isOfLoop()) {
        placeLoopFact(fact, source);
      } else if (fact.kind == WrittenFact::Kind::Field) {
        placeFieldFact(fact, source);
      } else {
        placeOtherFact(fact, source);
      }
    } catch (const BadInput& error) {
      placeDefect(error.what(), source);
    }
  }
}

void AnnotationPlacer::placeLoopFact(const WrittenFact& fact, const FactSource& source) {
  const std::uint32_t line = lineOfLoopAnnotation(source.line);
  if (loopsAt(line).empty() && methodsByLine_.contains(line)) {
    results_.warnings.push_back(
        fmt::format("{}: the annotation is ignored, since no loop starts at line {}", source.place(), line));
  }
  for (const auto& [method, loop, statement] : loopsMeantBy(fact, source)) {
    method->attacher.names().moveTo(statement != nullptr && statement->line > source.line ? statement->line
                                                                                          : line);
    if (loop->statements.size() <= 1) {
      WrittenFact scoped = fact;
      if (fact.outer != 0) {
        const LoopTree& tree = method->attacher.loops();
        const std::size_t position = statement ? statement->extent.begin : source_.positionOn(line, false);
        scoped.outer =
            outerInBytecode(fact.outer, position, source_, tree[loop->loop].parent, tree, method->loops);
      }
      method->attacher.attachToLoop(scoped, loop->loop, source);
      continue;
    }
    if (fact.kind == WrittenFact::Kind::LoopTime) {
      throw BadInput(
          "its loop and another start at one instruction; put a statement between their heads, or move the "
          "inner one into a method");
    }
    // Whatever its scope, the count also holds for each entry of the statement.
    const std::int64_t count = method->attacher.names().constant(fact.high);
    if (count < 0) throw BadInput(fmt::format("its value, {}, is negative", count));
    SharedLoop& shared = method->shared.try_emplace(loop->loop, SharedLoop{{}, source}).first->second;
    std::uint64_t& bound = shared.bounds.try_emplace(statement, count).first->second;
    bound = std::min<std::uint64_t>(bound, count);
  }
}

/// The loops of the bytecode that come from the one statement that the fact can be about. Where it could be
/// about several, it bounds none, and they keep what can be derived.
std::vector<AnnotationPlacer::LoopPlace> AnnotationPlacer::loopsMeantBy(const WrittenFact& fact,
                                                                        const FactSource& source) {
  std::vector<LoopPlace> places = loopsAt(lineOfLoopAnnotation(source.line));
  const auto areOfOneStatement = [&] {
    return std::ranges::all_of(
        places, [&](const LoopPlace& place) { return place.statement == places[0].statement; });
  };
  if (!places.empty() && source_.code(source.line).empty()) {
    const std::uint32_t next = lineBelow(source.line);
    std::ranges::copy_if(loopsAt(next), std::back_inserter(places), [&](const LoopPlace& place) {
      return place.statement != nullptr && place.statement->line == next;
    });
  }
  if (areOfOneStatement()) return places;

  std::erase_if(places, [&](const LoopPlace& place) { return isRuledOut(fact, source.line, place); });
  if (!places.empty() && areOfOneStatement()) return places;
  results_.warnings.push_back(fmt::format(
      "{}: the annotation is ignored, since it could mean either of two loops; put it at the end of "
      "a line that has the head of its loop and of no other",
      source.place()));
  return {};
}

/// Whether the fact is false of the loop, or the loop has another annotation that can mean nothing else.
bool AnnotationPlacer::isRuledOut(const WrittenFact& fact, std::uint32_t line, const LoopPlace& place) const {
  if (fact.outer == 0 && !fact.perCall && place.statement != nullptr && hasOwnBound(*place.statement, line))
    return true;
  if (fact.kind != WrittenFact::Kind::Loop) return false;
  FactAttacher& attacher = place.method->attacher;
  attacher.names().moveTo(line);
  const std::optional<std::int64_t> count = constantOf(attacher.names().formula(fact.high));
  return count && place.loop->statements.size() <= 1 &&
         std::cmp_less(*count, attacher.leastBackEdges(place.loop->loop));
}

bool AnnotationPlacer::hasOwnBound(const JavaSource::LoopStatement& statement,
                                   std::uint32_t besideLine) const {
  const auto isPerEntry = [](const WrittenFact& fact) {
    return fact.isOfLoop() && fact.outer == 0 && !fact.perCall;
  };
  return std::ranges::any_of(source_.annotations(), [&](const JavaSource::Annotation& other) {
    if (other.line == besideLine || !isHeadOf(statement, lineOfLoopAnnotation(other.line))) return false;
    const auto couldBeMeantInstead = [&](const JavaSource::LoopStatement& below) {
      return below.line > other.line && below.line == lineBelow(other.line) &&
             !hasOwnBound(below, other.line);
    };
    if (std::ranges::any_of(source_.loops(), couldBeMeantInstead)) return false;
    try {
      return std::ranges::any_of(parseAnnotation(other.text).facts, isPerEntry);
    } catch (const BadInput&) {
      return false;
    }
  });
}

/// The next line that has more than a label.
std::uint32_t AnnotationPlacer::lineBelow(std::uint32_t line) const {
  const auto isLabel = [](std::string_view code) {
    return code.empty() ||
           (code.ends_with(':') && std::ranges::all_of(code.substr(0, code.size() - 1), isInJavaName));
  };
  while (line < source_.lineCount() && isLabel(source_.code(line))) ++line;
  return line;
}

void AnnotationPlacer::placeOtherFact(const WrittenFact& fact, const FactSource& source) {
  using enum WrittenFact::Kind;
  if (fact.kind == Cost) {
    results_.warnings.push_back(
        fmt::format("{}: a cost is taken only from a flow-fact file", source.place()));
    return;
  }
  const std::string_view code = source_.code(source.line);
  const bool ofMethod = fact.kind == Argument || fact.kind == Recursion;
  const bool ofNext =
      code.empty() || ((fact.kind == Count || fact.kind == Exclusive) && opensStatement(code));
  const std::uint32_t line = ofNext || ofMethod ? codeFrom(source_, source.line + (ofNext ? 1 : 0), hasCode())
                                                : codeUpTo(source_, source.line, hasCode());
  const std::vector<AnnotatedMethod*> methods = methodsOn(line);
  if (methods.size() > 1) throw BadInput(fmt::format("line {} has the code of several methods", line));
  if (methods.empty()) return;
  if (ofNext && !ofMethod && source_.code(line).starts_with('}')) {
    throw BadInput("no statement follows it in its block");
  }

  FactAttacher& attacher = methods.front()->attacher;
  attacher.names().moveTo(source.line);
  if (fact.kind == Argument) {
    addMemberFact(fact, attacher.names(), &attacher.method(), source, results_.members);
  } else if (fact.kind == Recursion) {
    attacher.attachRecursion(fact, source);
  } else {
    placeStatementFact(fact, *methods.front(), line, !ofNext, source);
  }
}

void AnnotationPlacer::placeStatementFact(WrittenFact fact, AnnotatedMethod& method, std::uint32_t line,
                                          bool toLast, const FactSource& source) {
  FactAttacher& attacher = method.attacher;
  if (toLast && !fact.isOfOperation() && hidesLastStatement(source_.code(source.line))) {
    throw BadInput(
        "its line has code that may run when its last statement does not; give the statement a line of its "
        "own");
  }
  if (fact.outer != 0) {
    const LoopId innermost = attacher.loopAround(attacher.instructionOn(line, toLast));
    fact.outer = outerInBytecode(fact.outer, source_.positionOn(line, toLast), source_, innermost,
                                 attacher.loops(), method.loops);
    if (fact.outer == 0) {
      results_.warnings.push_back(
          fmt::format("{}: the annotation is ignored, since the statement starts or leaves the loop that "
                      "'outer' names, or that loop starts another",
                      source.place()));
      return;
    }
  }
  attacher.attachToLine(fact, line, toLast, source);
}

/// Each class of the source sees the annotation, and it counts only in the one that has the field.
void AnnotationPlacer::placeFieldFact(const WrittenFact& fact, const FactSource& source) {
  NameScope names(program_, owner_, nullptr, &source_);
  names.moveTo(source.line);
  const auto isNamed = [&](const Field& field) {
    return field.name == fact.name || field.name.str() + ".length" == fact.name;
  };
  const auto sharesSource = [&](const auto& other) {
    return other.first != owner_.name && other.second.sourceFile == owner_.sourceFile &&
           packageOf(other.first) == packageOf(owner_.name) &&
           std::ranges::any_of(other.second.fields, isNamed);
  };
  try {
    const bool declared = std::ranges::any_of(owner_.fields, isNamed);
    if (std::ranges::any_of(program_.classes(), sharesSource)) {
      if (!declared) return;
      throw BadInput(fmt::format("several classes of the file have a field '{}'; name its class", fact.name));
    }
    addMemberFact(fact, names, nullptr, source, results_.members);
  } catch (const BadInput& error) {
    results_.warnings.push_back(
        fmt::format("{}: the annotation is ignored: {}", source.place(), error.what()));
  }
}

void AnnotationPlacer::placeDefect(const std::string& problem, const FactSource& source) {
  std::vector<AnnotatedMethod*> methods;
  for (const LoopPlace& place : loopsAt(lineOfLoopAnnotation(source.line))) methods.push_back(place.method);
  if (methods.empty()) methods = methodsOn(codeFrom(source_, source.line, hasCode()));
  for (AnnotatedMethod* method : methods) method->attacher.attachDefect(problem, source);
}

void AnnotationPlacer::finish(AnnotatedMethod& method) {
  for (const MatchedLoop& loop : method.loops) {
    const auto shared = method.shared.find(loop.loop);
    if (shared == method.shared.end()) continue;
    std::uint64_t rounds = 1;
    bool bounded = shared->second.bounds.size() == loop.statements.size();
    for (const auto& [statement, bound] : shared->second.bounds) {
      bounded = bounded && !__builtin_mul_overflow(rounds, bound + 1, &rounds);
    }
    const InstructionIndex header = method.attacher.headerOf(loop.loop);
    if (bounded) {
      method.attacher.attach(
          FlowBound::ofLoop(header, header, constantFormula(rounds - 1), shared->second.source));
    } else {
      results_.warnings.push_back(fmt::format(
          "{}: the annotation is ignored, since {} loops start at one instruction and each needs one",
          shared->second.source.place(), loop.statements.size()));
    }
  }
  method.method->code = method.attacher.finish();
}

/// As in WCA, a loop's annotation that stands alone belongs to the line before.
std::uint32_t AnnotationPlacer::lineOfLoopAnnotation(std::uint32_t line) const {
  while (line > 1 && (source_.code(line).empty() || source_.code(line) == "{")) --line;
  return line;
}

std::vector<AnnotationPlacer::LoopPlace> AnnotationPlacer::loopsAt(std::uint32_t line) {
  const auto isHere = [&](const JavaSource::LoopStatement& statement) { return isHeadOf(statement, line); };
  const bool hasStatement = std::ranges::any_of(source_.loops(), isHere);
  std::vector<LoopPlace> places;
  const auto next = methodsByLine_.lower_bound(line);
  if (next == methodsByLine_.end()) return places;
  for (AnnotatedMethod* method : methodsOn(next->first)) {
    for (const MatchedLoop& loop : method->loops) {
      for (const JavaSource::LoopStatement* statement : loop.statements) {
        if (isHere(*statement)) places.push_back({method, &loop, statement});
      }
      if (!hasStatement && method->attacher.headerCovers(loop.loop, line)) {
        places.push_back({method, &loop, loop.statements.empty() ? nullptr : loop.statements.back()});
      }
    }
  }
  return places;
}

std::vector<AnnotationPlacer::AnnotatedMethod*> AnnotationPlacer::methodsOn(std::uint32_t line) {
  std::vector<AnnotatedMethod*> methods;
  const auto found = methodsByLine_.find(line);
  if (found == methodsByLine_.end()) return methods;
  for (Method* method : found->second) {
    auto known = annotated_.find(method->ref());
    if (known == annotated_.end()) {
      FactAttacher attacher(*method, NameScope(program_, owner_, method, &source_));
      std::vector<MatchedLoop> loops = matchLoops(attacher, source_);
      known =
          annotated_.emplace(method->ref(), AnnotatedMethod{method, std::move(attacher), std::move(loops)})
              .first;
    }
    methods.push_back(&known->second);
  }
  return methods;
}

}  // namespace

AnnotationResults attachAnnotations(const Program& program, const JavaSource& source, Class& owner) {
  return AnnotationPlacer(program, source, owner).run();
}

}  // namespace jopt
