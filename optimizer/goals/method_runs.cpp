#include "optimizer/goals/method_runs.h"

namespace jopt {

RunsByMethod runsOf(const Program& program, const Profile& profile) {
  RunsByMethod runs;
  for (const auto& [name, ran] : profile.methods) {
    if (const Method* method = program.resolveMethod(name); method && method->owner == name.owner)
      runs.emplace(method, MethodRuns{ran.calls, profile.find(*method)});
  }
  return runs;
}

}  // namespace jopt
