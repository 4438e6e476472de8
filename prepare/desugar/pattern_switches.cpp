// A switch on patterns becomes a chain of tests. The compiler writes it as a loop, which a guard that fails
// enters again with the number of the next label:
//
//     head: aload selector; iload start; invokedynamic typeSwitch; switch
//           ...; iconst k; istore start; goto head
//
// Each such jump gets the rest of the chain, so no loop is left to bound.

#include "classfile/model/descriptor.h"
#include "prepare/desugar/sugars.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

using Sequence = CodeRewriter::Sequence;

/// The field that a label such as `Color.RED` names. It is a call of `EnumDesc.of` on one of `ClassDesc.of`.
std::optional<MemberRef> enumConstantOf(const DynamicRef& label) {
  const auto* type =
      label.arguments.size() == 3 ? std::get_if<Shared<DynamicRef>>(&label.arguments[1]) : nullptr;
  if (type == nullptr || (*type)->arguments.empty()) return std::nullopt;
  const auto* className = std::get_if<StringConstant>(&(*type)->arguments.back());
  const auto* name = std::get_if<StringConstant>(&label.arguments[2]);
  if (className == nullptr || name == nullptr) return std::nullopt;
  std::string owner = className->text.str();
  std::ranges::replace(owner, '.', '/');
  return MemberRef{Symbol(owner), name->text, descriptorOfClass(Symbol(owner))};
}

/// Ends with a jump that is taken if the label fits. It is empty for a label of another sort.
Sequence testOf(const DynamicRef& site, const Constant& label, const Instruction& selector) {
  std::optional<MemberRef> constant;
  if (const auto* type = std::get_if<ClassConstant>(&label))
    return {selector, naming(Opcode::instanceof, type->name), {Opcode::ifne}};
  if (std::holds_alternative<std::int32_t>(label))
    return {selector,
            Instruction::push(label),
            naming(Opcode::invokestatic, "jopt/supplement/Sugars", "isNumber", "(Ljava/lang/Object;I)Z"),
            {Opcode::ifne}};
  if (const auto* text = std::get_if<StringConstant>(&label)) {
    if (site.bootstrap.member.name != "enumSwitch")
      return {Instruction::push(label),
              selector,
              naming(Opcode::invokevirtual, "java/lang/String", "equals", "(Ljava/lang/Object;)Z"),
              {Opcode::ifne}};
    const Symbol type = signatureOf(site.descriptor).parameters.front();
    constant = {classOfDescriptor(type), text->text, type};
  }
  if (const auto* described = std::get_if<Shared<DynamicRef>>(&label)) constant = enumConstantOf(**described);
  return constant ? Sequence{selector, naming(Opcode::getstatic, *constant), {Opcode::if_acmpeq}}
                  : Sequence();
}

class PatternSwitch {
 public:
  PatternSwitch(const Code& code, InstructionIndex head) : code_(code.instructions), head_(head) {}

  void rewrite(CodeRewriter& rewriter) const {
    if (movedType(code_[head_].opcode) != Type::Reference || !isSwitch(code_[head_ + 3].opcode) ||
        startBefore(head_) != 0)
      return;
    const auto isKnown = [&](const Constant& label) { return !testOf(site(), label, code_[head_]).empty(); };
    if (!std::ranges::all_of(site().arguments, isKnown)) return;
    std::map<InstructionIndex, std::int32_t> restarts;
    for (InstructionIndex at = 0; at < code_.size(); ++at) {
      if (code_[at].target != head_) continue;
      if (code_[at].opcode != Opcode::goto_ || startBefore(at) < 1) return;
      restarts[at] = startBefore(at);
    }
    for (const auto& [at, start] : restarts) rewriter.replace(at, chainFrom(start));
    rewriter.replace(head_, chainFrom(0));
    for (InstructionIndex at = head_ + 1; at <= head_ + 3; ++at) rewriter.replace(at, {});
  }

 private:
  const DynamicRef& site() const { return code_[head_ + 2].callSite(); }

  /// The number that the two instructions before store as the start, or -1.
  std::int32_t startBefore(InstructionIndex at) const {
    if (at < 2 || !isPush(code_[at - 2].opcode) || !isLocalStore(code_[at - 1].opcode) ||
        code_[at - 1].slot != code_[head_ + 1].slot)
      return -1;
    const auto* start = std::get_if<std::int32_t>(&code_[at - 2].constant());
    return start != nullptr ? *start : -1;
  }

  InstructionIndex caseOf(std::ptrdiff_t key) const {
    const SwitchCases& cases = code_[head_ + 3].cases();
    const auto found = std::ranges::find(cases, key, &SwitchCase::key);
    return found == cases.end() ? code_[head_ + 3].target : found->target;
  }

  Sequence chainFrom(std::int32_t start) const {
    const std::vector<Constant>& labels = site().arguments;
    const InstructionIndex otherwise = caseOf(std::ssize(labels));
    Sequence chain;
    if (start == 0 && caseOf(-1) != otherwise)
      chain = {code_[head_], Instruction::jump(Opcode::ifnull, caseOf(-1))};
    for (std::int32_t key = start; key < std::ssize(labels); ++key) {
      append(chain, testOf(site(), labels[key], code_[head_]));
      chain.back().target = caseOf(key);
    }
    chain.push_back(Instruction::jump(Opcode::goto_, otherwise));
    return chain;
  }

  const std::vector<Instruction>& code_;
  const InstructionIndex head_;
};

}  // namespace

bool desugarPatternSwitches(Class& type) {
  return rewriteMethods(type, [](const Method& method, CodeRewriter& rewriter) {
    const std::vector<Instruction>& code = method.code->instructions;
    for (InstructionIndex at = 2; at + 1 < code.size(); ++at) {
      if (code[at].opcode == Opcode::invokedynamic && isLocalLoad(code[at - 2].opcode) &&
          isLocalLoad(code[at - 1].opcode) &&
          code[at].callSite().bootstrap.member.owner == "java/lang/runtime/SwitchBootstraps")
        PatternSwitch(*method.code, at - 2).rewrite(rewriter);
    }
  });
}

}  // namespace jopt
