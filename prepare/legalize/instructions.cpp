#include "prepare/legalize/instructions.h"

#include "classfile/model/descriptor.h"

namespace jopt {

Symbol methodDescriptor(std::span<const Symbol> parameters, Symbol result) {
  std::string descriptor = "(";
  for (const Symbol parameter : parameters) descriptor += parameter.view();
  return Symbol(descriptor + ")" + result.str());
}

CodeRewriter::Sequence loadsOf(std::span<const Symbol> parameters) {
  CodeRewriter::Sequence loads;
  unsigned slot = 0;
  for (const Symbol parameter : parameters) {
    loads.push_back(Instruction::load(typeOfDescriptor(parameter), slot));
    slot += wordsOf(typeOfDescriptor(parameter));
  }
  return loads;
}

CodeRewriter::Sequence forwardingTo(const Instruction& call, std::span<const Symbol> parameters) {
  CodeRewriter::Sequence body = loadsOf(parameters);
  append(body, {call, returnInstruction(typeOfDescriptor(signatureOf(call.member().descriptor).result))});
  return body;
}

CodeRewriter::Sequence nullCheck(unsigned before) {
  // An element of a null array is the one thing that every program can read, at no cost in classes or calls.
  return {Instruction::jump(Opcode::ifnonnull, CodeRewriter::within(before + 5)),
          Instruction::push(NullConstant{}),
          Instruction::push(0),
          {Opcode::iaload},
          {Opcode::pop}};
}

}  // namespace jopt
