#include "witness/mutation.h"

#include <bit>

#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

std::int64_t wrappedSum(std::int64_t a, std::uint64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + b);
}

}  // namespace

std::int64_t Mutator::draw(const Domain& domain) {
  std::int64_t value = 0;
  switch (below(6)) {
    case 0: value = static_cast<std::int64_t>(below(19)) - 2; break;
    case 1:
      value = constants_.empty() ? 0 : wrappedSum(constants_[below(constants_.size())], below(3) - 1);
      break;
    case 2: value = below(2) == 0 ? domain.range.low : domain.range.high; break;
    case 3:
      value = static_cast<std::int64_t>(random_()) >> (domain.isWide() ? below(64) : 32 + below(32));
      break;
    case 4: value = static_cast<std::int64_t>(below(1024)); break;
    default: return domain.fitted(static_cast<std::int64_t>(random_()));
  }
  if (!domain.isReal() || below(4) == 0) return domain.fitted(value);
  const double real = static_cast<double>(value) / static_cast<double>(1 + below(2) * below(1000));
  return domain.isWide() ? std::bit_cast<std::int64_t>(real)
                         : std::bit_cast<std::int32_t>(static_cast<float>(real));
}

CallInputs Mutator::newCall() {
  constexpr std::int64_t usualLength = 16;
  CallInputs call{entries_[below(entries_.size())]};
  for (const Symbol parameter : signatureOf(call.method->descriptor).parameters) {
    const std::size_t position = call.arguments.size();
    Argument& argument = call.arguments.emplace_back();
    if (!canBeGiven(parameter)) continue;
    const bool isArray = parameter.view().size() > 1;
    const Range lengths = domains_.ofLength(*call.method, position);
    argument.kind = isArray ? Argument::Kind::Array : Argument::Kind::Number;
    argument.values.resize(isArray ? std::clamp(usualLength << below(2) * below(8), lengths.low, lengths.high)
                                   : 1);
    for (std::int64_t& value : argument.values) value = draw(domains_.ofParameter(*call.method, position));
  }
  return call;
}

std::size_t Mutator::nearEnd(std::size_t count) {
  return count - 1 - below(std::min<std::size_t>(count, std::size_t{1} << below(4) * below(4)));
}

std::int64_t Mutator::changed(std::int64_t value, const Domain& domain) {
  switch (below(4)) {
    case 0:
      return domain.fitted(value ^
                           static_cast<std::int64_t>(std::uint64_t{1} << below(domain.isWide() ? 64 : 32)));
    case 1: return domain.fitted(wrappedSum(value, below(9) - 4));
    default: return draw(domain);
  }
}

void Mutator::changeList(std::span<std::int64_t> values, const Domain& domain) {
  const std::size_t end = below(2) == 0 ? values.size() : 1 + nearEnd(values.size());
  const std::span<std::int64_t> part =
      values.first(end).last(1 + below(std::min<std::size_t>(end, 4U << below(3) * below(4))));
  std::int64_t& one = part[below(part.size())];
  const std::int64_t other = part[below(part.size())];
  switch (values.size() == 1 ? 9 : below(12)) {
    case 0: std::ranges::sort(part); break;
    case 1: std::ranges::sort(part, std::greater()); break;
    case 2: std::ranges::fill(part, changed(other, domain)); break;
    case 3: std::swap(one, part.front()); break;
    case 4: std::ranges::rotate(part, part.begin() + static_cast<std::ptrdiff_t>(below(part.size()))); break;
    case 5: one = domain.fitted(wrappedSum(other, below(3) - 1)); break;
    case 6:
      std::ranges::generate(part, [&, step = below(9) - 4, next = other]() mutable {
        return domain.fitted(next = wrappedSum(next, step));
      });
      break;
    case 7: std::ranges::generate(part, [&] { return draw(domain); }); break;
    default: one = changed(one, domain);
  }
}

void Mutator::changeArgument(CallInputs& call) {
  const std::size_t position = below(call.arguments.size());
  Argument& argument = call.arguments[position];
  if (argument.kind == Argument::Kind::Kept) return;
  const Domain domain = domains_.ofParameter(*call.method, position);
  if (argument.kind == Argument::Kind::Array && (argument.values.empty() || below(10) == 0)) {
    const Range lengths = domains_.ofLength(*call.method, position);
    argument.values.resize(std::clamp(static_cast<std::int64_t>(below(2 * argument.values.size() + 3)),
                                      lengths.low, lengths.high),
                           draw(domain));
  } else {
    changeList(argument.values, domain);
  }
}

void Mutator::changeCalls(Inputs& inputs, const Inputs& other) {
  constexpr std::size_t mostCalls = 600;
  std::vector<CallInputs>& calls = inputs.calls;
  const auto at = calls.begin() + static_cast<std::ptrdiff_t>(nearEnd(calls.size()));
  const CallInputs copy = *at;
  switch (calls.size() >= mostCalls ? 0 : below(6)) {
    case 0:
      if (calls.size() > 1) calls.erase(at);
      break;
    case 1: calls.insert(at, std::size_t{1} << below(3) * below(3), copy); break;
    case 2: calls.insert(at, newCall()); break;
    case 3:
      calls.insert(calls.end(),
                   other.calls.begin() + static_cast<std::ptrdiff_t>(nearEnd(other.calls.size())),
                   other.calls.end());
      break;
    default: calls.push_back(newCall());
  }
}

void Mutator::mutate(Inputs& inputs, const Inputs& other, std::span<const std::size_t> fixed) {
  for (std::size_t changes = 1 + below(2) * below(4); changes > 0; --changes) {
    CallInputs& call = inputs.calls[nearEnd(inputs.calls.size())];
    const std::size_t list =
        below(inputs.readings.size() + (call.arguments.empty() && !inputs.readings.empty() ? 0 : 1));
    const bool ofReadings = list < inputs.readings.size();
    if (below(6) == 0 || (!ofReadings && call.arguments.empty())) {
      changeCalls(inputs, other);
    } else if (!ofReadings) {
      changeArgument(call);
    } else if (Readings& readings = inputs.readings[list];
               readings.values.size() > (list < fixed.size() ? fixed[list] : 0)) {
      changeList(std::span(readings.values).subspan(list < fixed.size() ? fixed[list] : 0),
                 domains_.of(readings.source));
    }
  }
}

}  // namespace jopt
