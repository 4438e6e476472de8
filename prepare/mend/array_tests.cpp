#include "prepare/mend/array_tests.h"

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/heap/allocation_sites.h"
#include "analysis/heap/site_tables.h"
#include "classfile/model/descriptor.h"
#include "classfile/verify/type_inference.h"
#include "classfile/verify/type_rules.h"
#include "ir/ssa/builder.h"
#include "prepare/legalize/snippet.h"
#include "prepare/mend/application_code.h"
#include "support/error.h"
#include "targets/description/description.h"
#include "targets/linker/image.h"
#include "targets/linker/substitutes.h"

namespace jopt {
namespace {

using enum Opcode;
using Sequence = CodeRewriter::Sequence;

bool isTypeTest(Opcode opcode) {
  return opcode == checkcast || opcode == instanceof;
}

bool holdsReferences(Symbol className) {
  return isArrayClass(className) && !elementClassOf(className).empty();
}

/// The type tests whose operand is declared with a class that no array has.
std::set<InstructionIndex> testsOfPlainObjects(const Program& program, const Method& method) {
  const InferredTypes types = inferTypes(program, method, *method.code);
  if (types.failure) return {};
  std::set<InstructionIndex> tests;
  TypeRules rules(program, method, *method.code);
  for (const TypedBlock& block : types.blocks) {
    if (!block.entry) continue;
    rules.frame() = *block.entry;
    for (InstructionIndex at = block.begin; at < block.end; rules.apply(at++)) {
      if (!isTypeTest(method.code->instructions[at].opcode)) continue;
      const FrameType& operand = rules.frame().stack.back();
      if (operand.kind == FrameType::Kind::Object && !canHoldArray(descriptorOfClass(operand.name)))
        tests.insert(at);
    }
  }
  return tests;
}

class ArrayTestFinder {
 public:
  explicit ArrayTestFinder(const CallGraph& calls) : calls_(calls), sites_(calls) {}

  void examine(const Method& method) {
    const std::optional<ssa::Function> function = ssa::build(method, *method.code);
    if (!function) {
      for (const Instruction& instruction : method.code->instructions) {
        if (isTypeTest(instruction.opcode))
          note(instruction.opcode, instruction.className(), ArraySet::unknown());
      }
      return;
    }
    const std::set<InstructionIndex> ofObjects = testsOfPlainObjects(calls_.program(), method);
    for (const ssa::Node& node : function->nodes) {
      if (!isTypeTest(node.opcode)) continue;
      ArraySet arrays =
          ofObjects.contains(node.instruction) ? ArraySet() : sites_.of(*function, node.operands[0]);
      // The runtime casts the objects that it makes from addresses, and those are no arrays.
      if (calls_.semantics().isRuntimeClass(method.owner)) arrays.foreign = false;
      note(node.opcode, node.className(), arrays);
    }
  }

  ArrayTests found;

 private:
  void note(Opcode opcode, Symbol tested, const ArraySet& arrays) {
    if (!isArrayClass(tested) && arrays.isExact() && arrays.sites.empty()) return;
    found.opcodes.insert(opcode);
    if (tested == "java/lang/Cloneable" || tested == "java/io/Serializable") found.interfaces.insert(tested);
    if (!holdsReferences(tested)) return;
    for (SiteId site = 0; site < sites_.size(); ++site) {
      const bool arrives = arrays.any || (arrays.foreign && sites_.hasEscaped(site)) ||
                           std::ranges::binary_search(arrays.sites, site);
      const Symbol made = sites_[site].arrayClass;
      if (arrives && holdsReferences(made) && !calls_.program().isSubtype(made, tested))
        found.mismatches[tested].insert(made);
    }
  }

  const CallGraph& calls_;
  const AllocationSites sites_;
};

/// The runtime's raw access to memory.
class RawMemory {
 public:
  explicit RawMemory(const Target& target) : natives_(target.description().rewrites.natives) {}

  Instruction read() const { return callOf(jop::read, "(I)I"); }
  Instruction write() const { return callOf(jop::write, "(II)V"); }
  Instruction addressOf() const {
    return {.opcode = invokestatic,
            .symbolic = MemberRef{read().member().owner, Symbol("toInt"), Symbol("(Ljava/lang/Object;)I")}};
  }

  /// The word at `offset` from the address in a local.
  Sequence wordOf(const Instruction& address, unsigned offset) const {
    return {address, pushOf(offset), {iadd}, read()};
  }
  Sequence wordAt(Address address) const { return {pushOf(address), read()}; }

  /// Replaces the handle of an array by the address of its tag. `name` sets the labels apart.
  void addTagAddress(Snippet& code, const std::string& name) const {
    code.add({{dup}, {dup}, read(), {swap}, {isub}, pushOf(layout::scopedHandleWords)})
        .jump(if_icmpeq, name + " scoped");
    code.add({pushOf(layout::spareHandleWord)}).jump(goto_, name + " add");
    code.label(name + " scoped")
        .add({pushOf(layout::spareScopedHandleWord)})
        .label(name + " add")
        .add({{iadd}});
  }

  static Instruction pushOf(unsigned number) { return Instruction::push(static_cast<std::int32_t>(number)); }

 private:
  Instruction callOf(MachineOpcode opcode, std::string_view descriptor) const {
    for (const auto& [name, native] : natives_) {
      if (native.opcode == opcode)
        return {.opcode = invokestatic, .symbolic = MemberRef{name.first, name.second, Symbol(descriptor)}};
    }
    throw BadInput("type tests of arrays need a <native> for " + std::string(machineOpcodeName(opcode)));
  }

  const std::map<std::pair<Symbol, Symbol>, NativeMethod>& natives_;
};

/// How the handler of checkcast fails: it loads its exception, and throws it.
Sequence failureOf(const Method& handler) {
  const std::vector<Instruction>& code = handler.code->instructions;
  const auto load = std::ranges::adjacent_find(code, [](const Instruction& first, const Instruction& second) {
    return first.opcode == getstatic && second.opcode == athrow;
  });
  if (load == code.end())
    throw BadInput(displayName(handler.ref()) +
                   " throws no static exception, so casts of arrays cannot be mended");
  return {load, load + 2};
}

}  // namespace

ArrayTests findArrayTests(const CallGraph& calls) {
  std::vector<const Method*> testing = codeRunByApplication(calls);
  std::erase_if(testing, [](const Method* method) {
    return std::ranges::none_of(method->code->instructions, isTypeTest, &Instruction::opcode);
  });
  if (testing.empty()) return {};
  ArrayTestFinder finder(calls);
  for (const Method* method : testing) finder.examine(*method);
  return std::move(finder.found);
}

void mendTypeTest(Opcode opcode, const Method& handler, const ArrayTests& tests, const Target& target,
                  CodeRewriter& rewriter) {
  const RawMemory memory(target);
  const Instruction object = Instruction::load(Type::Int, 0);
  const Instruction type = Instruction::load(Type::Int, 1);
  const Instruction leastClass = Instruction::push(layout::arrayTypeLimit);
  Snippet code;
  code.add({object}).jump(ifeq, "ordinary");
  code.add({object}).add(memory.wordAt(layout::lengthAddress)).jump(if_icmplt, "in the image");
  code.add(memory.wordOf(object, layout::ArrayType)).add({{dup}}).jump(ifeq, "no array on the heap");

  // The array's own type is on the stack.
  code.label("array").add({type, leastClass}).jump(if_icmpge, "against a class");
  code.add({type}).jump(ifle, "against references").add({type}).jump(if_icmpeq, "yes").jump(goto_, "no");
  code.label("against references").add({Instruction::push(layout::referenceArray)}).jump(if_icmpne, "no");
  for (const auto& [tested, others] : tests.mismatches) {
    const std::string name = tested.str();
    code.add({type, Instruction::push(arrayTypeOperand(tested))})
        .jump(if_icmpne, name + " passed")
        .add({object});
    memory.addTagAddress(code, name);
    code.add({memory.read()});
    for (const Symbol other : others)
      code.add({{dup}, Instruction::push(arrayTypeOperand(other))}).jump(if_icmpeq, "wrong tag");
    code.add({{pop}}).jump(goto_, "yes").label(name + " passed");
  }
  code.label("yes").add({opcode == checkcast ? object : Instruction::push(1), {ireturn}});
  if (!tests.mismatches.empty()) code.label("wrong tag").add({{pop}}).jump(goto_, "no");

  // Object is the one class without a superclass.
  code.label("against a class").add({{pop}}).add(memory.wordOf(type, layout::Superclass)).jump(ifeq, "yes");
  for (const Symbol name : tests.interfaces)
    code.add({type, Instruction::push(ClassConstant{name}), memory.addressOf()}).jump(if_icmpeq, "yes");
  code.label("no").add(opcode == checkcast ? failureOf(handler) : Sequence{Instruction::push(0), {ireturn}});

  // The handles of literals and devices have no type. But all method tables lie beyond the pointers, and the
  // only arrays among them that a program gets to see are the ints of devices.
  code.label("in the image").add({Instruction::push(arrayTypeOperand(Symbol("[I")))});
  code.add(memory.wordOf(object, layout::TableOrLength))
      .add(memory.wordAt(layout::pointersAddress))
      .jump(if_icmplt, "array");
  code.label("no array on the heap").add({{pop}, type, leastClass}).jump(if_icmplt, "no");
  rewriter.prepend(code.label("ordinary").finish());
}

void tagNewArrays(const Method& handler, const Target& target, CodeRewriter& rewriter) {
  const RawMemory memory(target);
  Snippet code;
  memory.addTagAddress(code.add({{dup}}), "tag");
  code.add({Instruction::load(Type::Int, 1), {swap}, memory.write()});
  for (InstructionIndex at = 0; at < handler.code->instructions.size(); ++at) {
    if (isReturn(handler.code->instructions[at].opcode)) rewriter.insertBefore(at, code.finish());
  }
}

void unfoldMatrices(const CallGraph& calls, const ArrayTests& tests, Patches& patches) {
  const auto isMismatch = [&](Symbol className) {
    return std::ranges::any_of(tests.mismatches,
                               [&](const auto& entry) { return entry.second.contains(className); });
  };
  for (const Method* method : calls.methods()) {
    const Code& old = *method->code;
    const unsigned rowLength = old.maxLocals;
    const unsigned matrix = rowLength + 1;
    const unsigned row = rowLength + 2;
    CodeRewriter rewriter(old);
    for (InstructionIndex at = 0; at < old.instructions.size(); ++at) {
      const Instruction& instruction = old.instructions[at];
      if (instruction.opcode != multianewarray || instruction.immediate != 2) continue;
      const Symbol rowClass = elementClassOf(instruction.className());
      if (!holdsReferences(rowClass) && !isMismatch(instruction.className())) continue;
      const Instruction newRow =
          holdsReferences(rowClass)
              ? Instruction{.opcode = anewarray, .symbolic = elementClassOf(rowClass)}
              : Instruction{.opcode = newarray, .immediate = arrayTypeOperand(rowClass)};
      const Instruction loadMatrix = Instruction::load(Type::Reference, matrix);
      const Instruction loadRow = Instruction::load(Type::Int, row);
      Snippet code;
      code.add({Instruction::store(Type::Int, rowLength),
                {.opcode = anewarray, .symbolic = rowClass},
                Instruction::store(Type::Reference, matrix),
                Instruction::push(0)});
      code.label("next")
          .add({Instruction::store(Type::Int, row), loadRow, loadMatrix, {arraylength}})
          .jump(if_icmpge, "done");
      code.add({loadMatrix, loadRow, Instruction::load(Type::Int, rowLength), newRow, {aastore}});
      code.add({loadRow, Instruction::push(1), {iadd}}).jump(goto_, "next");
      rewriter.replace(at, code.label("done").add({loadMatrix}).finish());
    }
    if (rewriter.hasEdits()) patches.replaceCode(*method, rewriter);
  }
}

}  // namespace jopt
