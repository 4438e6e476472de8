#include "prepare/split/long_methods.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/calls/call_graph.h"
#include "prepare/split/outline.h"

namespace jopt {
namespace {

class LongMethodSplitter {
 public:
  LongMethodSplitter(const Program& program, const Target& target, Class& owner, Method& method)
      : program_(program), target_(target), limits_(target.limits()), owner_(owner), method_(method) {}

  bool isTooLong() const {
    // Linking adds at most a byte to an instruction of two.
    return method_.code && codeLength(*method_.code) * 3 / 2 > limits_.methodBytes &&
           linked().bytes > limits_.methodBytes;
  }

  /// Returns why it cannot be done, and then changes nothing.
  std::string split() {
    if (std::string reason = reasonNotToStart(); !reason.empty()) return reason;
    const std::shared_ptr<const Code> whole = method_.code;
    while (std::optional<OutlinedRegion> outlined = nextPart()) {
      method_.code = std::make_shared<const Code>(std::move(outlined->rest));
      parts_.push_back(outlined->part.name);
      owner_.methods.push_back(std::move(outlined->part));
    }
    if (!isTooLong()) return {};
    method_.code = whole;
    owner_.methods.resize(owner_.methods.size() - parts_.size());
    return "too little of it is in runs of statements that have one way in and one way out, and change at "
           "most one local that is used later";
  }

 private:
  LinkedCode linked() const {
    const LinkedPool pool(owner_);
    return LinkModel(program_, target_).layOut(owner_.name, *method_.code, &pool);
  }

  std::string reasonNotToStart() const {
    const Code& code = *method_.code;
    if (target_.semantics().keepsItsCode(program_, method_)) return "it depends on its frame";
    if (std::ranges::count(code.instructions, Opcode::jsr, &Instruction::opcode) > 0)
      return "it has subroutines";
    if (std::max(slotsUsed(code), method_.argumentWords()) > RegionFinder::mostSlots)
      return "it has too many locals";
    return {};
  }

  /// A method that fits goes on giving up large parts, since each return from a part may load it again. A
  /// part calls another only if there is no other way, for the sake of the stack.
  std::optional<OutlinedRegion> nextPart() const {
    const InferredTypes types = inferTypes(program_, method_, *method_.code);
    if (types.failure && !types.failure->classIsMissing) return std::nullopt;
    const RegionFinder finder(program_, method_, types, linked(), limits_.argumentWords);
    const auto callsPart = [&](const Instruction& call) {
      return call.opcode == Opcode::invokestatic && std::ranges::count(parts_, call.member().name) > 0;
    };
    const bool mustShrink = isTooLong();
    for (unsigned maxBytes = limits_.methodBytes;;) {
      std::optional<CodeRegion> region = finder.best(maxBytes, callsPart);
      if (!region || region->bytes < maxBytes / 4) {
        if (!mustShrink) return std::nullopt;
        region = finder.best(maxBytes, [](const Instruction&) { return false; });
      }
      if (!region) return std::nullopt;
      OutlinedRegion outlined = outline(owner_, method_, *region);
      if (isWithinLimits(outlined.part)) return outlined;
      maxBytes = region->bytes - 1 - region->bytes / 32;
    }
  }

  /// The part's constants come last in the pool, so each ldc may become an ldc_w.
  bool isWithinLimits(const Method& part) const {
    const Code& code = *part.code;
    const auto mayWiden =
        static_cast<unsigned>(std::ranges::count(code.instructions, Opcode::ldc, &Instruction::opcode));
    return LinkModel(program_, target_).linkTrial(owner_.name, code).bytes + mayWiden <=
               limits_.methodBytes &&
           code.maxLocals <= part.argumentWords() + limits_.localWords;
  }

  const Program& program_;
  const Target& target_;
  const Limits& limits_;
  Class& owner_;
  Method& method_;
  std::vector<Symbol> parts_;
};

using UnsplitMethods = std::vector<std::pair<const Method*, std::string>>;

/// Splitting one method renumbers the constants of the others, and may push one of them over the limit.
bool splitMethodsOf(const Program& program, const Target& target, Class& owner, UnsplitMethods& refused) {
  bool changed = false;
  for (auto method = owner.methods.begin(); method != owner.methods.end();) {
    Method& next = *method++;
    LongMethodSplitter splitter(program, target, owner, next);
    if (next.isClassInitialiser() || !splitter.isTooLong() ||
        std::ranges::count(refused, &next, &UnsplitMethods::value_type::first) > 0)
      continue;
    if (std::string reason = splitter.split(); !reason.empty()) {
      refused.emplace_back(&next, std::move(reason));
      continue;
    }
    changed = true;
    method = owner.methods.begin();
  }
  return changed;
}

}  // namespace

bool splitLongMethods(Program& program, const Target& target, const Usage& usage, Diagnostics& diagnostics) {
  bool changed = false;
  UnsplitMethods refused;
  for (auto& [name, owner] : program.classes()) changed |= splitMethodsOf(program, target, owner, refused);
  if (refused.empty()) return changed;

  const CallGraph calls(program, target.semantics(), usage);
  for (const auto& [method, reason] : refused) {
    if (!calls.isReachable(*method)) continue;
    const Origin origin = method->code->instructions.front().origin;
    diagnostics.warn(fmt::format("{}{} is longer than {} bytes and cannot be split: {}",
                                 origin.known() ? origin.place() + ": " : "", displayName(method->ref()),
                                 target.limits().methodBytes, reason));
  }
  return changed;
}

}  // namespace jopt
