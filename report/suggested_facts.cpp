#include "report/suggested_facts.h"

#include <fmt/format.h>

#include <sstream>

namespace jopt {
namespace {

std::uint64_t deepestRecursion(const Profile& profile, const MemberRef& method) {
  std::vector<std::uint64_t> depths;
  depths.reserve(profile.stacks.size());
  for (const StackProfile& stack : profile.stacks)
    depths.push_back((stack.caller == StackProfile::noCaller ? 0 : depths[stack.caller]) +
                     (stack.method == method ? 1 : 0));
  return depths.empty() ? 0 : std::ranges::max(depths);
}

std::optional<std::uint64_t> observedCount(const MissingFact& fact, const Program& program,
                                           const Profile* profile) {
  if (profile == nullptr || fact.counts == MissingFact::Counts::Nothing) return std::nullopt;
  const MethodProfile* run = profile->find(*program.resolveMethod(fact.method));
  if (run == nullptr) return std::nullopt;
  if (fact.counts == MissingFact::Counts::Activations) return deepestRecursion(*profile, fact.method);
  const auto loop = run->loops.find(fact.instruction);
  return loop == run->loops.end() ? std::nullopt : std::optional(loop->second);
}

/// A name in a class file may hold a line break, after which a comment would end.
std::string commentLine(std::string_view marker, std::string text) {
  std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  return fmt::format("{} {}\n", marker, text);
}

}  // namespace

std::string suggestedFacts(std::span<const UnboundedGroup> groups, const Program& program,
                           const Profile* profile) {
  std::string text = commentLine("//", "Flow facts suggested by jopt.");
  text += commentLine(
      "//",
      groups.empty()
          ? "Each place has a bound."
          : "Check each, fill in its N, and remove the # before it. Then give this file to --flow-facts.");
  for (const auto& [path, places, never] : groups) {
    text += "\n";
    if (!path.empty()) text += commentLine("//", "By way of " + path);
    for (const auto& [problem, remedy, fact] : places) {
      text += commentLine("//", problem);
      if (!fact) {
        text += commentLine("//", remedy);
      } else if (const std::optional<std::uint64_t> count = observedCount(*fact, program, profile)) {
        text += commentLine("#", fmt::format("{}{}   // observed, not proved",
                                             fact->line.substr(0, fact->line.size() - 1), *count));
      } else {
        text += commentLine("#", fact->line);
      }
    }
    const MethodProfile* run =
        never && profile != nullptr ? profile->find(*program.resolveMethod(never->method)) : nullptr;
    if (never && (run == nullptr || run->counts[never->instruction] == 0))
      text += commentLine("//", "Or, if that call does not run:") + commentLine("#", never->line);
  }
  return text;
}

bool statesFacts(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines >> std::ws, line);) {
    if (!line.starts_with('#') && !line.starts_with("//") && line.find(':') != std::string::npos) return true;
  }
  return false;
}

}  // namespace jopt
