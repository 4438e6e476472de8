#include "driver/cli/depfile.h"

#include <fmt/core.h>

#include <string_view>

#include "support/error.h"

namespace jopt {
namespace {

/// Make takes these for an assignment, a recipe, an order, a wildcard, a pattern or an escape. Its escapes
/// for them mean nothing to Ninja.
constexpr std::string_view unspellableInRule = "=;|*?%\\";

[[noreturn]] void refuseInRule(const std::string& path, char letter) {
  throw BadInput(fmt::format("--depfile cannot name {}: Make and Ninja share no spelling for {}; rename it",
                             path, letter < ' ' ? "a tab or a line break" : fmt::format("its '{}'", letter)));
}

std::string spelledForRule(const std::string& path) {
  if (path.starts_with('~')) refuseInRule(path, '~');
  // `a(b)` is a member of an archive, and `a&:` a group of targets.
  if ((path.ends_with(')') && path.find('(') != std::string::npos) || path.ends_with('&'))
    refuseInRule(path, path.back());
  if (path.find(']', path.find('[')) != std::string::npos) refuseInRule(path, '[');
  std::string text;
  for (const char c : path) {
    if (static_cast<unsigned char>(c) < ' ' || unspellableInRule.find(c) != std::string_view::npos)
      refuseInRule(path, c);
    if (c == ' ' || c == '#' || c == ':') text += '\\';
    if (c == '$') text += '$';
    text += c;
  }
  return text;
}

/// Make knows a target only as it is spelled, and `-o out/` may serve a rule for `out`. Ninja tidies the
/// first spelling, and wants any other to be tidy.
std::string spellingsOfTarget(const std::filesystem::path& target) {
  std::filesystem::path tidy = target.lexically_normal();
  if (!tidy.has_filename()) tidy = tidy.parent_path();
  const std::string typed = spelledForRule(target);
  return tidy.native() == target.native() ? typed : typed + ' ' + spelledForRule(tidy);
}

}  // namespace

bool isMisreadByOldNinja(const std::filesystem::path& path) {
  return path.native().find_first_of("&'\"`<>^") != std::string::npos;
}

std::string dependencyRule(const std::filesystem::path& target,
                           const std::vector<std::filesystem::path>& inputs) {
  std::string rule = spellingsOfTarget(target) + ":";
  for (const std::filesystem::path& input : inputs) rule += " \\\n  " + spelledForRule(input);
  rule += '\n';
  // With a rule of its own, an input that has been deleted does not stop Make.
  for (const std::filesystem::path& input : inputs) rule += spelledForRule(input) + ":\n";
  return rule;
}

}  // namespace jopt
