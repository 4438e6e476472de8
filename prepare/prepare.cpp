#include "prepare/prepare.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "classfile/model/descriptor.h"
#include "prepare/desugar/desugar.h"
#include "prepare/legalize/calls.h"
#include "prepare/legalize/preprocess.h"
#include "prepare/legalize/rewrite.h"
#include "prepare/mend/handlers.h"
#include "prepare/mend/late_faults.h"
#include "prepare/mend/leftovers.h"
#include "prepare/split/long_methods.h"
#include "targets/description/description.h"
#include "targets/linker/linker.h"
#include "targets/linker/obstacles.h"

namespace jopt {
namespace {

/// The rewrites that need no other class.
bool prepareClassAlone(Class& type, const Target& target) {
  bool changed = false;
  if (target.description().expandsIinc) changed |= expandIncrements(type);
  if (!target.description().locksSynchronizedMethods) changed |= insertLocks(type);
  if (!target.traits().runsOnlyJava5) return changed;
  changed |= emptyStackAtReturns(type);
  changed |= bindOwnPrivateCalls(type);
  return changed;
}

/// A library's code goes into the image too, so its classes are prepared as they are loaded.
class PreparedLibrary {
 public:
  explicit PreparedLibrary(Target target) : target_(std::move(target)) {}

  const Class* prepared(const Class& original) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = classes_.try_emplace(&original, original);
    if (isNew) prepareClassAlone(entry->second, target_);
    return &entry->second;
  }

 private:
  Target target_;
  std::mutex mutex_;
  std::unordered_map<const Class*, Class> classes_;
};

bool isStoredByItsClass(const Program& program, const Field& field) {
  return std::ranges::any_of(program.findClass(field.owner)->methods, [&](const Method& method) {
    return method.code && std::ranges::any_of(method.code->instructions, [&](const Instruction& instruction) {
             return instruction.opcode == Opcode::putstatic && instruction.member().name == field.name;
           });
  });
}

/// JOPizer ignores a ConstantValue, so that a read of such a field would give 0.
bool pushConstantFields(const Program& program, Class& type) {
  return replaceInstructions(type, [&](const Instruction& instruction) -> Replacement {
    const Field* field =
        instruction.opcode == Opcode::getstatic ? program.resolveField(instruction.member()) : nullptr;
    if (!field || !field->constantValue || !field->flags.has(Flag::Final)) return std::nullopt;
    if (isStoredByItsClass(program, *field)) return std::nullopt;
    return {{Instruction::push(*field->constantValue)}};
  });
}

/// JOPizer has one slot for each name and descriptor, where Java keeps the methods of two packages apart.
void warnOfFalseOverrides(const Program& program, const Class& type, Diagnostics& diagnostics) {
  for (const Class* ancestor = program.superclassOf(type); ancestor;
       ancestor = program.superclassOf(*ancestor)) {
    if (ancestor->isFromJdk || packageOf(ancestor->name) == packageOf(type.name)) continue;
    for (const Method& hidden : ancestor->methods) {
      if (hidden.flags.has(Flag::Public) || hidden.flags.has(Flag::Protected) || hidden.isPrivate() ||
          hidden.isStatic() || hidden.isConstructor()) {
        continue;
      }
      const Method* own = type.findMethod(hidden.name, hidden.descriptor);
      if (own == nullptr || program.selectMethod(type, hidden) == own) continue;
      diagnostics.warn(fmt::format("JOPizer would take {} to override {}; link with jopt, or rename one",
                                   displayName(own->ref()), displayName(hidden.ref())));
    }
  }
}

/// Whoever states the cost of a native method wants it timed, and will supply it in some other way.
bool hasStatedCost(const Program& program, const Method& method) {
  return std::ranges::count(program.memberFacts().costs, method.ref(), &StatedCost::method) > 0;
}

/// Few programs have anything to report, so the call graph is built only for those that may.
void reportWhatRemains(const Program& program, const Target& target, const Usage& usage,
                       Diagnostics& diagnostics) {
  // Without a main class and the runtime there is no telling what will run, or what the library will have.
  const bool isFirmware = usage.isClosed() && hasRuntime(program, target);
  const LinkModel model(program, target);
  std::vector<Obstacle> obstacles;
  for (const auto& [name, type] : program.classes()) {
    if (target.semantics().isInRuntimePackage(name)) continue;
    warnOfFalseOverrides(program, type, diagnostics);
    for (const Method& method : type.methods) {
      if (!isFirmware || hasStatedCost(program, method)) continue;
      for (Obstacle& obstacle :
           obstaclesIn(program, target, method, method.code ? &model.linked(method) : nullptr)) {
        if (!obstacle.isLimit) obstacles.push_back(std::move(obstacle));
      }
    }
  }
  if (obstacles.empty()) return;

  const CallGraph calls(program, target.semantics(), usage);
  std::erase_if(obstacles, [&](const Obstacle& obstacle) { return !calls.isReachable(*obstacle.method); });
  refuseReachable(obstacles, calls);
}

}  // namespace

bool prepareForTarget(Program& program, const Target& target, const Usage& asWritten,
                      Diagnostics& diagnostics) {
  bool changed = target.traits().runsOnlyJava5 && desugar(program, target, asWritten);
  const Usage usage = afterDesugaring(program, asWritten);
  if (target.hasImages()) {
    program.filterLibraryClasses([library = std::make_shared<PreparedLibrary>(target)](const Class& type) {
      return library->prepared(type);
    });
  }
  for (auto& [name, type] : program.classes()) {
    changed |= prepareClassAlone(type, target);
    if (!target.traits().runsOnlyJava5) continue;
    changed |= redirectForeignPrivateCalls(program, type);
    changed |= pushConstantFields(program, type);
  }
  if (target.traits().hasKnownFaults) {
    changed |= mendHandlers(program, target, usage);
    changed |= clearLeftovers(program, target, usage);
    changed |= padLateFaults(program, target, usage);
  }
  if (!target.hasImages()) return changed;
  if (splitLongMethods(program, target, usage, diagnostics)) {
    // A cut may have put other instructions after a load.
    padLateFaults(program, target, usage);
    changed = true;
  }
  reportWhatRemains(program, target, usage, diagnostics);
  return changed;
}

}  // namespace jopt
