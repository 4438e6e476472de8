#include <catch2/catch.hpp>

#include "tests/classfile/sample.h"

namespace jopt::test {

TEST_CASE("members resolve and are selected as in the JVM", "[program]") {
  const Program program = sampleProgram();
  const Class& left = *program.findClass(Symbol("t/Main$Left"));
  const Class& right = *program.findClass(Symbol("t/Main$Right"));
  const Method& local = methodOf(program, "base.Base.local");
  CHECK(program.selectMethod(left, local) == &local);
  CHECK(program.selectMethod(right, local)->owner == right.name);
  CHECK(program.selectMethod(left, methodOf(program, "t.Main.Top.pick"))->owner == "t/Main$Middle");
  CHECK(program.resolveMethod({left.name, Symbol("pick"), Symbol("()I")})->owner == "t/Main$Middle");
  CHECK(program.resolveField({left.name, Symbol("open"), Symbol("I")})->owner == "t/Main$Top");
  CHECK(program.resolveMethod({Symbol("[I"), Symbol("clone"), Symbol("()Ljava/lang/Object;")})->owner ==
        "java/lang/Object");
  CHECK(program.isSubtype(Symbol("[[Lt/Main$Left;"), Symbol("[[Lt/Main$Top;")));
  CHECK(program.isSubtype(Symbol("[[I"), Symbol("[Ljava/lang/Cloneable;")));
  CHECK_FALSE(program.isSubtype(Symbol("[I"), Symbol("[Ljava/lang/Object;")));
  CHECK_FALSE(program.isSubtype(right.name, Symbol("t/Main$Top")));
}

TEST_CASE("the JDK gives code only to programs that run on it", "[program]") {
  CHECK_FALSE(methodOf(sampleProgram(), "java.lang.String.length").code);
  CHECK(methodOf(sampleProgram(), "java.lang.Object.<init>").code);
  CHECK(methodOf(loadClasses({compiledSample().classes}, true), "java.sql.Date.getHours").code);
  CHECK_FALSE(sampleProgram().findClass(Symbol("java/lang/Nothing")));
}

TEST_CASE("jumps, handlers and facts follow an edit of the code", "[program]") {
  using enum Opcode;
  Code code = codeFrom({{nop}, {iadd}, Instruction::jump(goto_, 1), {athrow}}, {{1, 2, 3}, {0, 1, 3}});
  code.facts.bounds.push_back(FlowBound::ofLoop(1, noInstruction, constantFormula(7), {}));
  CodeRewriter rewriter(code);
  rewriter.prepend({{monitorenter}});
  rewriter.replace(0, {});
  rewriter.insertBefore(1, {Instruction::jump(ifeq, CodeRewriter::within(2)), {dup}});
  rewriter.insertAfter(1, {Instruction::jump(ifne, rewriter.append({{return_}}))});
  const Code edited = rewriter.finish();
  CHECK(edited.instructions == std::vector<Instruction>{{monitorenter},
                                                        Instruction::jump(ifeq, 3),
                                                        {dup},
                                                        {iadd},
                                                        Instruction::jump(ifne, 7),
                                                        Instruction::jump(goto_, 1),
                                                        {athrow},
                                                        {return_}});
  CHECK(edited.handlers == std::vector<ExceptionHandler>{{1, 5, 6}});
  CHECK(edited.facts.bounds.front().places.front() == 1);
}

}  // namespace jopt::test
