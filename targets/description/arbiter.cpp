#include "targets/description/arbiter.h"

#include <algorithm>

#include "support/text.h"

namespace jopt {

std::optional<AccessPattern::Step> AccessPattern::Step::parse(std::string_view text) {
  if (!text.starts_with('R') && !text.starts_with('W')) return std::nullopt;
  const std::size_t slash = std::min(text.find('/'), text.size());
  const std::int64_t afterWait = parseWholeNumber(text.substr(1, slash - 1)).value_or(-1);
  const std::int64_t least = slash == text.size() ? 0 : parseWholeNumber(text.substr(slash + 1)).value_or(-1);
  if (std::min(afterWait, least) < 0 || std::max(afterWait, least) > UINT16_MAX) return std::nullopt;
  return Step{text.starts_with('W'), static_cast<std::uint64_t>(afterWait),
              static_cast<std::uint64_t>(least)};
}

/// An access must be over within its slot.
std::uint64_t Arbiter::waitAt(std::uint64_t cycle, bool writes) const {
  const std::uint64_t wait = writes ? writeWait : readWait;
  const std::uint64_t phase = cycle % period();
  return !isShared() || phase + wait < slot ? wait : wait + period() - phase;
}

std::uint64_t Arbiter::cyclesOf(const AccessPattern& pattern, std::uint64_t start,
                                std::optional<unsigned> loadedWords) const {
  constexpr AccessPattern::Step ofWord{.afterWait = 1};
  constexpr AccessPattern::Step ofLastWord{.afterWait = 4};
  const auto after = [&](std::uint64_t request, const AccessPattern::Step& step) {
    return request + std::max(step.least, waitAt(request, step.writes) + step.afterWait);
  };
  std::uint64_t end = start + pattern.first;
  std::uint64_t lastRequest = end;
  for (const AccessPattern::Step& step : pattern.steps) end = after(lastRequest = end, step);
  if (!loadedWords || !pattern.toLoad) return end - start;
  std::uint64_t request = after(lastRequest, *pattern.toLoad);
  for (unsigned word = 0; word < *loadedWords; ++word) request = after(request, ofWord);
  return std::max(end, after(request, ofLastWord)) - start;
}

}  // namespace jopt
