// A web holds numbers if no object gets into it and some use wants a number. Where a source or a use has the
// other form, a conversion goes between them.

#include "optimizer/enums/numbered_code.h"

#include "classfile/model/descriptor.h"
#include "optimizer/enums/webs.h"
#include "prepare/desugar/enum_parts.h"
#include "prepare/legalize/rewrite.h"
#include "prepare/legalize/snippet.h"

namespace jopt {
namespace {

using Sequence = CodeRewriter::Sequence;

class CodeNumberer {
 public:
  CodeNumberer(const Program& program, const Method& method, const Numbering& numbering)
      : program_(program),
        method_(method),
        code_(method.code->instructions),
        numbering_(numbering),
        webs_(method, *method.code),
        forms_(webs_.size()),
        rewriter_(*method.code) {}

  NumberedCode run() && {
    forms_[webs_.webOf(webs_.caught())].hasObject = true;
    forEachParameter(
        [&](unsigned slot, const Class* number) { noteSource(webs_.parameterIn(slot), number); });
    forEachReached([&](InstructionIndex at) { survey(at); });
    forEachParameter([&](unsigned slot, const Class* number) {
      if (number == nullptr || holdsNumbers(webs_.parameterIn(slot))) return;
      rewriter_.prepend({Instruction::load(Type::Int, slot)});
      rewriter_.prepend(boxing(*number));
      rewriter_.prepend({Instruction::store(Type::Reference, slot)});
    });
    // These conversions go first, as others may follow the same instructions.
    forEachReached([&](InstructionIndex at) {
      const Class* number = numberPushedBy(code_[at]);
      if (number != nullptr && !holdsNumbers(at)) rewriter_.insertAfter(at, boxing(*number));
    });
    forEachReached([&](InstructionIndex at) { rewrite(at); });
    result_.code = rewriter_.finish();
    std::erase_if(result_.code.localVariables,
                  [&](const LocalVariable& local) { return numbering_.enumOf(local.descriptor) != nullptr; });
    return std::move(result_);
  }

 private:
  struct Form {
    const Class* type = nullptr;
    bool hasObject = false;  ///< Or constants of two enums.
    bool wantsNumber = false;
  };

  void forEachReached(const std::function<void(InstructionIndex)>& visit) const {
    for (InstructionIndex at = 0; at < code_.size(); ++at) {
      if (webs_.isReached(at)) visit(at);
    }
  }

  /// The enum for each word of the parameters that is a number now, and null for the others.
  std::vector<const Class*> numbersAmongParameters(const MemberRef& method, bool hasReceiver) const {
    const bool changes = numbering_.descriptorOf(method) != method.descriptor;
    std::vector<const Class*> words(hasReceiver ? 1 : 0);
    for (const Symbol parameter : signatureOf(method.descriptor).parameters)
      words.insert(words.end(), wordsOf(typeOfDescriptor(parameter)),
                   changes ? numbering_.enumOf(parameter) : nullptr);
    return words;
  }

  void forEachParameter(const std::function<void(unsigned, const Class*)>& visit) const {
    unsigned slot = 0;
    for (const Class* number : numbersAmongParameters(method_.ref(), !method_.isStatic()))
      visit(slot++, number);
  }

  /// Of a field, or of a method's result.
  const Class* numberIn(const MemberRef& member) const {
    if (numbering_.descriptorOf(member) == member.descriptor) return nullptr;
    return numbering_.enumOf(member.descriptor.view().starts_with('(') ? signatureOf(member.descriptor).result
                                                                       : member.descriptor);
  }

  const Class* numberPushedBy(const Instruction& instruction) const {
    const bool reads = instruction.opcode == Opcode::getstatic || instruction.opcode == Opcode::getfield;
    return reads || isInvoke(instruction.opcode) ? numberIn(instruction.member()) : nullptr;
  }

  std::optional<std::int32_t> constantPushedBy(const Instruction& instruction) const {
    if (instruction.opcode == Opcode::aconst_null) return 0;
    if (instruction.opcode != Opcode::getstatic ||
        numbering_.enumOf(instruction.member().descriptor) == nullptr)
      return std::nullopt;
    const std::optional<std::int32_t> ordinal = ordinalOf(program_, instruction.member());
    return ordinal ? std::optional(*ordinal + 1) : std::nullopt;
  }

  bool readsOrdinal(const Instruction& instruction) const {
    if (callsOrdinal(instruction))
      return program_.isSubtype(instruction.member().owner, Symbol("java/lang/Enum"));
    const Class* owner =
        instruction.opcode == Opcode::getfield ? program_.findClass(instruction.member().owner) : nullptr;
    return owner != nullptr && instruction.member() == ordinalFieldIn(*owner);
  }

  bool takesEither(const Instruction& instruction) const {
    const Opcode opcode = instruction.opcode;
    return isLocalStore(opcode) || isConditionalBranch(opcode) ||
           isBetween(opcode, Opcode::pop, Opcode::pop2) || readsOrdinal(instruction);
  }

  /// For each word that the instruction pops: the enum, if it must be a number.
  std::vector<const Class*> numbersTakenBy(InstructionIndex at) const {
    const Instruction& instruction = code_[at];
    if (isInvoke(instruction.opcode))
      return numbersAmongParameters(instruction.member(), instruction.opcode != Opcode::invokestatic);
    std::vector<const Class*> words(webs_.operandsOf(at).size());
    if (instruction.opcode == Opcode::putstatic || instruction.opcode == Opcode::putfield)
      words.back() = numberIn(instruction.member());
    if (instruction.opcode == Opcode::areturn) words.back() = numberIn(method_.ref());
    return words;
  }

  Form& noteEnum(Webs::Source source, const Class* type) {
    Form& form = forms_[webs_.webOf(source)];
    form.hasObject |= form.type != nullptr && form.type != type;
    form.type = type;
    return form;
  }

  void noteSource(Webs::Source source, const Class* number) {
    if (number != nullptr) noteEnum(source, number);
    forms_[webs_.webOf(source)].hasObject |= number == nullptr;
  }

  void survey(InstructionIndex at) {
    const Instruction& instruction = code_[at];
    if (const std::optional<std::int32_t> constant = constantPushedBy(instruction)) {
      if (*constant != 0) noteEnum(at, numbering_.enumOf(instruction.member().descriptor));
    } else if (!isLocalLoad(instruction.opcode) && !isLocalStore(instruction.opcode)) {
      noteSource(at, numberPushedBy(instruction));
    }
    const std::vector<const Class*> numbers = numbersTakenBy(at);
    for (std::size_t word = 0; word < numbers.size(); ++word) {
      const Webs::Source source = *webs_.operandsOf(at)[word].begin();
      if (numbers[word] != nullptr) noteEnum(source, numbers[word]);
      forms_[webs_.webOf(source)].wantsNumber |=
          numbers[word] != nullptr || (takesEither(instruction) && !isLocalStore(instruction.opcode));
    }
  }

  /// The enum, if so.
  const Class* holdsNumbers(Webs::Source source) {
    const Form& form = forms_[webs_.webOf(source)];
    if (form.type == nullptr || form.hasObject || !form.wantsNumber) return nullptr;
    result_.enums.insert(form.type->name);
    return form.type;
  }

  Sequence conversion(const Class& type, Opcode ifNull, const Sequence& ofConstant, const Constant& null) {
    result_.enums.insert(type.name);
    result_.converts = true;
    Snippet code;
    code.add({{Opcode::dup}}).jump(ifNull, "null").add(ofConstant).jump(Opcode::goto_, "done");
    return code.label("null").add({{Opcode::pop}, Instruction::push(null)}).label("done").finish();
  }

  Sequence boxing(const Class& type) {
    result_.boxed.insert(type.name);
    return conversion(type, Opcode::ifeq,
                      {Instruction::push(1),
                       {Opcode::isub},
                       naming(Opcode::getstatic, allConstantsOf(type)->ref()),
                       {Opcode::swap},
                       {Opcode::aaload}},
                      NullConstant());
  }

  Sequence unboxing(const Class& type) {
    const MemberRef field = ordinalFieldIn(type);
    const Instruction ordinal = program_.resolveField(field) != nullptr
                                    ? naming(Opcode::getfield, field)
                                    : naming(Opcode::invokevirtual, "java/lang/Enum", "ordinal", "()I");
    return conversion(type, Opcode::ifnull, {ordinal, Instruction::push(1), {Opcode::iadd}}, 0);
  }

  /// A word below the top is converted where it is pushed.
  void convertOperand(InstructionIndex at, std::size_t word, const Sequence& sequence) {
    if (word + 1 == webs_.operandsOf(at).size()) return rewriter_.insertBefore(at, sequence);
    for (const Webs::Source source : webs_.operandsOf(at)[word]) {
      result_.isPossible &= webs_.isUsedOnce(source);
      if (result_.isPossible) rewriter_.insertAfter(source, sequence);
    }
  }

  /// What an instruction that takes either form does with a number.
  Sequence onNumbers(const Instruction& instruction) const {
    switch (instruction.opcode) {
      case Opcode::pop:
      case Opcode::pop2: return {instruction};
      case Opcode::ifnull: return {Instruction::jump(Opcode::ifeq, instruction.target)};
      case Opcode::ifnonnull: return {Instruction::jump(Opcode::ifne, instruction.target)};
      case Opcode::if_acmpeq: return {Instruction::jump(Opcode::if_icmpeq, instruction.target)};
      case Opcode::if_acmpne: return {Instruction::jump(Opcode::if_icmpne, instruction.target)};
      default: break;
    }
    if (isLocalStore(instruction.opcode)) return {Instruction::store(Type::Int, instruction.slot)};
    Sequence ordinal{{Opcode::dup}};
    append(ordinal, nullCheck(1));
    ordinal[1].opcode = Opcode::ifne;
    append(ordinal, {Instruction::push(1), {Opcode::isub}});
    return ordinal;
  }

  void rewrite(InstructionIndex at) {
    const Instruction& instruction = code_[at];
    const std::vector<const Class*> wanted = numbersTakenBy(at);
    for (std::size_t word = 0; word < wanted.size(); ++word) {
      const Class* held = holdsNumbers(*webs_.operandsOf(at)[word].begin());
      if (held != nullptr && takesEither(instruction)) return rewriter_.replace(at, onNumbers(instruction));
      if (held != wanted[word])
        convertOperand(at, word, held != nullptr ? boxing(*held) : unboxing(*wanted[word]));
    }
    if (instruction.opcode == Opcode::areturn && wanted.back() != nullptr)
      rewriter_.replace(at, {{Opcode::ireturn}});
    const bool isNumber = holdsNumbers(at) != nullptr;
    if (isNumber && isLocalLoad(instruction.opcode))
      rewriter_.replace(at, {Instruction::load(Type::Int, instruction.slot)});
    if (const std::optional<std::int32_t> constant = isNumber ? constantPushedBy(instruction) : std::nullopt)
      rewriter_.replace(at, {Instruction::push(*constant)});
  }

  const Program& program_;
  const Method& method_;
  const std::vector<Instruction>& code_;
  const Numbering& numbering_;
  const Webs webs_;
  std::vector<Form> forms_;  ///< By web.
  CodeRewriter rewriter_;
  NumberedCode result_;
};

}  // namespace

NumberedCode numberedCodeOf(const Program& program, const Method& method, const Numbering& numbering) {
  return CodeNumberer(program, method, numbering).run();
}

}  // namespace jopt
