// differenceIn of paired_run.h: an input and two outcomes in words.

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "classfile/model/descriptor.h"
#include "support/modified_utf8.h"
#include "symbolic/comparison/paired_run.h"

namespace jopt::symbolic {
namespace {

std::string textOf(std::floating_point auto number, char suffix) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";
  return fmt::format("{}{}", number, suffix);
}

class Describer {
 public:
  explicit Describer(World& world) : world_(world) {}

  std::string value(Term term, Symbol descriptor) const {
    switch (descriptor.view().front()) {
      case 'F': return textOf(std::bit_cast<float>(static_cast<std::int32_t>(term.value)), 'f');
      case 'D': return textOf(std::bit_cast<double>(term.value), 'd');
      case 'L':
      case '[': return object(term);
      default: return std::to_string(term.value);
    }
  }

  std::string address(const Address& at) const {
    if (at.place->load != Opcode::nop) return fmt::format("{}[{}]", object(at.object), at.index.value);
    return member(at.place->field, at.object);
  }

  std::string event(const Event& happened) const {
    std::vector<std::string> operands;
    operands.reserve(happened.operands.size());
    for (const auto& [term, descriptor] : happened.operands)
      operands.push_back(operand(happened, term, descriptor));
    const std::string all = fmt::to_string(fmt::join(operands, ", "));
    switch (happened.kind) {
      using enum Event::Kind;
      case Call: return fmt::format("calls {}({})", callee(happened.subject), all);
      case Read: return "reads " + accessed(happened);
      case Write: return fmt::format("writes {} to {}", operands.back(), accessed(happened));
      case Lock: return "locks " + all;
      case Unlock: return "unlocks " + all;
      case Initialise: return "initialises " + displayName(happened.subject.owner);
      case Allocate: return fmt::format("allocates {}({})", displayName(happened.subject.owner), all);
      case Return: return all.empty() ? "returns" : "returns " + all;
      default: return "throws " + all;
    }
  }

  /// Empty for what goes without saying.
  std::string given(const Node& unknown, const World::Drawn& drawn) const {
    const Source& source = world_.sources[unknown.tag];
    const std::string text = value(drawn.value, drawn.descriptor);
    const std::string subject = source.isOfObject() ? object(unknown.operands[0]) : "";
    const bool holds = !drawn.value.is(0);
    switch (source.kind) {
      using enum Source::Kind;
      case Content:
        return fmt::format("{} = {}{}", address({source.place, unknown.operands[0], unknown.operands[1]}),
                           text, source.step == 0 ? "" : fmt::format(" after step {}", source.step));
      case Length: return fmt::format("{}.length = {}", subject, text);
      case IsInstance:
        return fmt::format("{} is {} {}", subject, holds ? "a" : "no", displayName(source.name.owner));
      case IsExactly:
        return holds ? fmt::format("{} is of the class {}", subject, displayName(source.name.owner)) : "";
      case Accepts: return holds ? "" : fmt::format("{} refuses {}", subject, object(unknown.operands[1]));
      case Result: return fmt::format("{} gives {}", giver(source), text);
      case Thrown: return fmt::format("{} throws {}", giver(source), text);
      default: return "";
    }
  }

 private:
  static std::string callee(const MemberRef& method) {
    return method.owner.empty() ? fromModifiedUtf8(method.name.view()) : displayName(method);
  }

  static std::string giver(const Source& source) {
    if (source.isOfFunction) return callee(source.name);
    return source.name.name.empty() ? fmt::format("step {}", source.step)
                                    : fmt::format("step {} ({})", source.step, callee(source.name));
  }

  std::string object(Term reference) const {
    if (reference.is(0)) return "null";
    if (reference.value < 0)
      return fmt::format("new#{}", reference.value < leastPublicObject ? 0 : -reference.value);
    if (reference.value < firstConstantObject) return fmt::format("#{}", reference.value);
    const MemberRef& constant = world_.sources[reference.value - firstConstantObject].name;
    return constant.owner == "java/lang/String" ? fmt::format("{:?}", fromModifiedUtf8(constant.name.view()))
                                                : displayName(constant.name) + ".class";
  }

  std::string member(const MemberRef& field, Term holder) const {
    return holder.is(0) ? displayName(field) : object(holder) + "." + fromModifiedUtf8(field.name.view());
  }

  std::string accessed(const Event& access) const {
    const Term holder = access.operands[0].value;
    return access.subject.name.empty() ? fmt::format("{}[{}]", object(holder), access.operands[1].value.value)
                                       : member(access.subject, holder);
  }

  /// The first operand that is a new object is the first that the event publishes.
  std::string operand(const Event& happened, Term term, Symbol descriptor) const {
    const bool isNew = typeOfDescriptor(descriptor) == Type::Reference && term.value < 0;
    if (!isNew || happened.operands.size() != 1 || happened.published.empty()) return value(term, descriptor);
    const auto& [length, className] = happened.published.front();
    return "a new " + displayName(className) +
           (isArrayClass(className) ? fmt::format(" of length {}", length.value) : "");
  }

  World& world_;
};

}  // namespace

Difference differenceIn(PairedRun& run) {
  constexpr std::size_t mostShown = 40;
  World& world = run.world;
  const Describer describe(world);
  Difference difference;
  std::size_t notShown = 0;
  for (std::uint32_t node = 1; node < world.drawn().size(); ++node) {
    const Node& unknown = world.terms[world.terms.at(node)];
    const World::Drawn& drawn = world.drawn()[node];
    if (world.sources[unknown.tag].kind == Source::Kind::Argument) {
      difference.arguments.push_back(describe.value(drawn.value, drawn.descriptor));
    } else if (difference.given.size() == mostShown) {
      ++notShown;
    } else if (std::string text = describe.given(unknown, drawn); !text.empty()) {
      difference.given.push_back(std::move(text));
    }
  }
  if (notShown > 0) difference.given.push_back(fmt::format("and {} more", notShown));

  const std::optional<Trace::Mismatch>& mismatch = run.trace.mismatch();
  if (!mismatch) {
    difference.before = describe.event(run.trace.recorded().back());
    difference.after = "does not end";
    return difference;
  }
  const auto outcome = [&](const Event& event, const Cell* cell) {
    std::string text = describe.event(event);
    if (event.kind < Event::Kind::Return) text += fmt::format(" at step {}", mismatch->number);
    if (cell == nullptr) return text;
    return fmt::format("{} with {} = {}", text, describe.address(cell->address),
                       describe.value(cell->value, cell->address.place->field.descriptor));
  };
  difference.before = outcome(mismatch->before, mismatch->cells ? &mismatch->cells->first : nullptr);
  difference.after = outcome(mismatch->after, mismatch->cells ? &mismatch->cells->second : nullptr);
  if (difference.before == difference.after) difference.after += ", with other new objects";
  return difference;
}

}  // namespace jopt::symbolic
