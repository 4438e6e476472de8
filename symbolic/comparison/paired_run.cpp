#include "symbolic/comparison/paired_run.h"

namespace jopt::symbolic {

PairedRun::PairedRun(const World::Setting& setting, Linker& before, Linker& after, Plan plan)
    : world(setting, plan.input, std::move(plan.script), plan.steps), trace(world) {
  using enum Course::Ending;
  Course& course = world.course;
  trace.followsExceptions = plan.followsExceptions;
  Machine(before, world, trace).run();
  steps = plan.steps - course.stepsLeft();
  const bool hasEnded = course.ending() == NotYet;
  if (hasEnded || (course.ending() == CutOff && !trace.recorded().empty())) {
    const std::int64_t farMore = 16 * steps + 4000;
    const std::int64_t allowed = plan.afterIsNoSlower ? farMore : std::max(farMore, plan.steps);
    world.dropNewObjects();
    trace.startComparing();
    course.resume(allowed);
    Machine(after, world, trace).run();
    steps += allowed - course.stepsLeft();
  }
  if (course.ending() == Impossible) result = Result::Impossible;
  if (course.ending() == Parted) result = Result::Parted;
  if (course.ending() == CutOff) result = hasEnded && plan.afterIsNoSlower ? Result::Endless : Result::CutOff;
}

}  // namespace jopt::symbolic
