#include "classfile/verify/verifier.h"

#include <catch2/catch.hpp>

#include "tests/classfile/sample.h"

namespace jopt::test {
namespace {

std::string verdictOn(std::vector<Instruction> instructions, std::string_view method = "t.Main.f",
                      std::vector<ExceptionHandler> handlers = {}, unsigned version = 52) {
  Program program = sampleProgram();
  program.classes()[Symbol("t/Main")].majorVersion = version;
  const auto failure =
      verify(program, methodOf(program, method), codeFrom(std::move(instructions), std::move(handlers)));
  return failure ? failure->reason : "verifies";
}

Instruction namingClass(Opcode opcode, const char* name) {
  return {.opcode = opcode, .symbolic = Symbol(name)};
}

Instruction namingMember(Opcode opcode, const char* owner, const char* name, const char* descriptor) {
  return {.opcode = opcode, .symbolic = MemberRef{Symbol(owner), Symbol(name), Symbol(descriptor)}};
}

}  // namespace

TEST_CASE("the verifier checks the stack and the locals", "[verifier]") {
  using enum Opcode;
  using Catch::Contains;
  const Instruction one = Instruction::push(1);
  const Instruction wideOne = Instruction::push(std::int64_t{1});
  CHECK(verdictOn({wideOne, one, {dup_x2}, {pop}, {pop2}, {ireturn}}) == "verifies");
  CHECK_THAT(verdictOn({wideOne, {ireturn}}), Contains("needs int and finds long"));
  CHECK_THAT(verdictOn({wideOne, {pop}, {ireturn}}), Contains("splits a long"));
  CHECK_THAT(verdictOn({wideOne, {lreturn}}), Contains("another type"));
  CHECK_THAT(verdictOn({one, {iadd}, {ireturn}}), Contains("stack is empty"));
  CHECK_THAT(verdictOn({one}), Contains("off the end"));
  CHECK_THAT(verdictOn({wideOne, {dup2}, {dup2}, {dup2}}), Contains("max_stack"));
  CHECK_THAT(verdictOn({one, Instruction::store(Type::Int, 400)}), Contains("max_locals"));
  CHECK_THAT(verdictOn({wideOne, Instruction::store(Type::Long, 1), one, Instruction::store(Type::Int, 2),
                        Instruction::load(Type::Long, 1)}),
             Contains("no usable value"));
  CHECK_THAT(verdictOn({one, Instruction::jump(goto_, 0)}), Contains("different heights"));
  CHECK_THAT(verdictOn({one, {.opcode = newarray, .immediate = 8}, one, {iaload}, {ireturn}}),
             Contains("an array of its type"));
  CHECK_THAT(verdictOn({Instruction::push(ClassConstant{Symbol("t/Main")})}, "t.Main.f", {}, 48),
             Contains("version 49"));
}

TEST_CASE("a handler sees the locals before each instruction that it covers", "[verifier]") {
  const std::vector<Instruction> code{Instruction::push(NullConstant{}),
                                      Instruction::store(Type::Reference, 0),
                                      Instruction::push(1),
                                      {Opcode::ireturn},
                                      Instruction::load(Type::Int, 0),
                                      {Opcode::ireturn}};
  CHECK(verdictOn(code, "t.Main.f", {{0, 2, 4}}) == "verifies");
  CHECK_THAT(verdictOn(code, "t.Main.f", {{0, 3, 4}}), Catch::Contains("no usable value"));
  CHECK_THAT(verdictOn(code, "t.Main.f", {{0, 2, 4, Symbol("t/Main")}}),
             Catch::Contains("needs java.lang.Throwable"));
}

TEST_CASE("objects are used only once they are initialized", "[verifier]") {
  using enum Opcode;
  using Catch::Contains;
  const Instruction self = Instruction::load(Type::Reference, 0);
  const Instruction initBase = namingMember(invokespecial, "base/Base", "<init>", "()V");
  const Instruction readOpen = namingMember(getfield, "base/Base", "open", "I");
  CHECK(verdictOn({namingClass(new_, "base/Base"), {dup}, initBase, readOpen, {ireturn}}) == "verifies");
  CHECK_THAT(verdictOn({namingClass(new_, "base/Base"), readOpen, {ireturn}}),
             Contains("uninitialized object"));
  CHECK_THAT(verdictOn({namingClass(new_, "t/Main"), initBase}), Contains("not of the new object's class"));
  CHECK(verdictOn({self, initBase, {return_}}, "t.Main.<init>") == "verifies");
  CHECK_THAT(verdictOn({{return_}}, "t.Main.<init>"), Contains("returns before"));
  CHECK_THAT(verdictOn({self,
                        Instruction::push(1),
                        Instruction::store(Type::Int, 0),
                        Instruction::jump(goto_, 4),
                        initBase,
                        {return_}},
                       "t.Main.<init>"),
             Contains("no local holds"));
  CHECK_THAT(verdictOn({self, initBase, {return_}, {athrow}}, "t.Main.<init>", {{0, 2, 3}}),
             Contains("no local holds"));
}

TEST_CASE("a protected member of another package needs a receiver of the class itself", "[verifier]") {
  const auto readThrough = [](const char* receiver) {
    return verdictOn({Instruction::push(NullConstant{}),
                      namingClass(Opcode::checkcast, receiver),
                      namingMember(Opcode::getfield, "base/Base", "guarded", "I"),
                      {Opcode::ireturn}});
  };
  CHECK(readThrough("t/Main") == "verifies");
  CHECK_THAT(readThrough("t/Main$Left"), Catch::Contains("is protected"));
}

TEST_CASE("a subroutine gives each caller back its own locals", "[verifier]") {
  using enum Opcode;
  const std::vector<Instruction> code{Instruction::jump(jsr, 8),
                                      Instruction::load(Type::Int, 0),
                                      {i2f},
                                      Instruction::store(Type::Float, 0),
                                      Instruction::jump(jsr, 8),
                                      Instruction::load(Type::Float, 0),
                                      {f2i},
                                      {ireturn},
                                      Instruction::store(Type::Reference, 1),
                                      {.opcode = ret, .slot = 1}};
  CHECK(verdictOn(code, "t.Main.f", {}, 49) == "verifies");
  CHECK_THAT(verdictOn(code), Catch::Contains("no subroutines"));
}

TEST_CASE("a missing superclass is reported and never guessed", "[verifier]") {
  const Program program = loadClasses({compiledSample().classes / "t"});
  const Method& either = methodOf(program, "t.Main.either");
  const std::optional<VerifyFailure> failure = verify(program, either, *either.code);
  REQUIRE(failure);
  CHECK(failure->classIsMissing);
  CHECK_THAT(failure->reason, Catch::Contains("base.Base"));
}

}  // namespace jopt::test
