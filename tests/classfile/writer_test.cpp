#include <boost/algorithm/hex.hpp>
#include <catch2/catch.hpp>

#include "classfile/format/class_reader.h"
#include "classfile/format/class_writer.h"
#include "support/files.h"
#include "tests/classfile/sample.h"

namespace jopt::test {

TEST_CASE("far jumps, wide slots, many constants and dead code are written as the JVM wants them",
          "[writer]") {
  using enum Opcode;
  const unsigned version = GENERATE(49, 52);
  std::vector<Instruction> code{Instruction::push(7), Instruction::store(Type::Int, 300),
                                Instruction::load(Type::Int, 0), Instruction::jump(ifeq, 0)};
  for (int i = 0; i < 3000; ++i) {
    code.insert(code.end(), {Instruction::load(Type::Int, 300),
                             Instruction::push(100'000 + i % 300),
                             {iadd},
                             Instruction::store(Type::Int, 300)});
  }
  code[3].target = code.size();
  code.insert(code.end(), {{.opcode = iinc, .slot = 300, .immediate = -1000},
                           Instruction::load(Type::Int, 300),
                           {ireturn},
                           {iadd}});
  Program program = sampleProgram();
  program.classes()[Symbol("t/Main")].majorVersion = version;
  setCodeOf(program, "t.Main.f", codeFrom(code));
  const ScratchFolder folder;
  storeAt(program, folder / "out.jar");
  const Outcome run = runJava(folder / "out.jar", "t.Main");
  CHECK(run.out + run.err == "-993 300447507");
  CHECK(writtenCodeSize(loadClasses({folder / "out.jar"})) == writtenCodeSize(program));
}

TEST_CASE("dynamic constants are read back, up to the limit on their nesting", "[writer]") {
  const auto survivesWithNesting = [](unsigned nesting) {
    const MethodHandleConstant bootstrap{MethodHandleConstant::Kind::InvokeStatic,
                                         {Symbol("t/Main"), Symbol("make"), Symbol("()I")}};
    Constant constant = 1;
    std::vector<Instruction> code;
    for (unsigned level = 0; level <= nesting; ++level) {
      constant = Shared(DynamicRef{Symbol("value"),
                                   Symbol("I"),
                                   bootstrap,
                                   {constant, DoubleConstant{1}, MethodTypeConstant{Symbol("()V")}}});
      code.insert(code.end(), {Instruction::push(constant), {Opcode::pop}});
    }
    code.back() = {Opcode::ireturn};
    Program program = sampleProgram();
    Class& main = program.classes()[Symbol("t/Main")];
    main.majorVersion = 69;
    setCodeOf(program, "t.Main.f", codeFrom(code));
    const Class reread = readInputClass(encodeClass(program, main), "Main.class");
    return reread.methods == main.methods;
  };
  CHECK(survivesWithNesting(64));
  CHECK_THROWS_WITH(survivesWithNesting(65), Catch::Contains("nested more than 64 deep"));
}

TEST_CASE("a method beyond 64 KiB is refused, and the old output stays", "[writer]") {
  std::vector<Instruction> code(65534);
  code.insert(code.end(), {Instruction::push(0), {Opcode::ireturn}});
  Program program = sampleProgram();
  setCodeOf(program, "t.Main.f", codeFrom(code));
  const ScratchFolder folder;
  CHECK_THROWS_WITH(storeAt(program, folder.write("out.jar", "old")),
                    Catch::Contains("t.Main: method f(I)I: its code would have 65536 bytes"));
  CHECK(readFile(folder / "out.jar") == "old");
}

TEST_CASE("a class keeps its bytes unless it changes or names a removed class", "[writer]") {
  Program program = sampleProgram();
  setCodeOf(program, "base.Base.local", *methodOf(program, "base.Base.local").code);
  const ScratchFolder folder;
  storeAt(program, folder.path());
  folder.write("notes.txt", "mine");
  program.classes().removeIf([](Symbol name) { return name == "t/Main$Unused"; });
  storeAt(program, folder.path());
  CHECK(readFile(folder / "base/Base.class") == readFile(compiledSample().classes / "base/Base.class"));
  CHECK_THAT(readFile(folder / "t/Main.class"), !Catch::Contains("Unused"));
  CHECK_FALSE(exists(folder / "t/Main$Unused.class"));
  CHECK(readFile(folder / "notes.txt") == "mine");
}

TEST_CASE("a method that needs a missing class keeps its stack map when its class changes", "[writer]") {
  Program program = loadClasses({compiledSample().classes / "t"});
  setCodeOf(program, "t.Main.f", codeFrom({Instruction::push(5), {Opcode::ireturn}}));
  const ScratchFolder folder;
  storeAt(program, folder.path());
  CHECK(runJava(folder.path().string() + ':' + compiledSample().classes.string(), "t.Main").out == "5 5");
}

TEST_CASE("origins and flow facts survive writing", "[writer]") {
  Program program = sampleProgram();
  const Method& sum = methodOf(program, "t.Main.sum");
  Code code = *sum.code;
  const FactSource source{Symbol("Main.java"), 11};
  const FactFormula formula{
      {FormulaStep::Kind::Argument, 0}, {FormulaStep::Kind::Constant, -1}, {FormulaStep::Kind::Add}};
  code.facts = {{{4, noInstruction, 1ULL << 40, source}},
                {{4, 4, formula, source}},
                {{7, 4, formula, source}},
                {{{7, 9}, 4, source}},
                {{8, {INT64_MIN, 3, true, source}}},
                RecursionBound{2, source},
                {{"a defect", source}},
                {{4, {87'000, false, source}}}};
  const Origin inner = methodOf(program, "base.Base.local").code->instructions[0].origin;
  code.instructions[8].origin = inner.inlinedAt(inner).inlinedAt(code.instructions[8].origin);
  setCodeOf(program, "t.Main.sum", code);
  program.memberFacts().costs.push_back({sum.ref(), 99, source});
  const ScratchFolder folder;
  storeAt(program, folder / "once.jar");
  const Program reread = loadClasses({folder / "once.jar"});
  CHECK(*methodOf(reread, "t.Main.sum").code == code);
  CHECK(reread.memberFacts() == program.memberFacts());
  CHECK_FALSE(reread.findClass(Symbol("base/Base"))->isJoptOutput);
  storeAt(reread, folder / "twice.jar");
  CHECK(readFile(folder / "twice.jar") == readFile(folder / "once.jar"));
}

TEST_CASE("flow facts in the first version of the attribute are read", "[writer]") {
  // `static void f(int n) { while (n > 0) n -= x; }` with `loop <= 7`, as it was written in that version.
  const std::string bytes = boost::algorithm::unhex(std::string(
      "cafebabe0000003400150100034f6c640700010100106a6176612f6c616e672f4f626a656374070003010001780100014901"
      "00063c696e69743e0100032829560c000700080a0004000901000f4c696e654e756d6265725461626c65010004436f646501"
      "000166010004284929560c00050006090002000f01000d537461636b4d61705461626c650100084f6c642e6a61766101000a"
      "536f7572636546696c6501000a6a6f70742e4661637473002100020004000000010048000500060000000200010007000800"
      "01000c0000001d00010001000000052ab7000ab100000001000b000000060001000000010009000d000e0001000c00000034"
      "000200010000000e1a9e000c1ab20010643ba7fff6b100000002000b0000000a000200000004000d00050011000000040002"
      "000c000200130000000200120014000000370001f72ded7f00000000023c913d5b08b1e256000000e1c47edf5e64ee670000"
      "010100000700084f6c642e6a6176610400000000000000"));
  const ScratchFolder folder;
  const Program program = loadClasses({folder.write("Old.class", bytes)});
  const FlowFacts& facts = methodOf(program, "Old.f").code->facts;
  REQUIRE(facts.loops.size() == 1);
  CHECK(facts.loops[0].source.place() == "Old.java:4");
  CHECK(facts.loops[0].maxBackEdges == 7);
}

TEST_CASE("code that has changed since jopt wrote it is bad input", "[writer]") {
  const Program program = sampleProgram();
  std::string bytes = encodeClass(program, *program.findClass(Symbol("t/Main")));
  const std::string pushOfNine = "\x10\x09";
  bytes.at(bytes.rfind(pushOfNine + "\x1c") + 1) = 8;
  CHECK_THROWS_WITH(readInputClass(bytes, "Main.class"),
                    Catch::Contains("t.Main.sum(I)I has changed since jopt wrote it"));
}

TEST_CASE("an unknown attribute is dropped from a changed class with a warning", "[writer]") {
  std::string bytes = readFile(compiledSample().classes / "base/Base.class");
  bytes.replace(bytes.find("SourceFile"), 6, "Secret");
  const ScratchFolder folder;
  Program program = loadClasses({folder.write("Base.class", bytes)});
  CHECK(storeAt(program, folder / "same.jar").empty());
  program.edit(methodOf(program, "base.Base.local")).flags.set(Flag::Final);
  CHECK_THAT(*storeAt(program, folder / "changed.jar").begin(), Catch::Contains("SecretFile"));
}

}  // namespace jopt::test
