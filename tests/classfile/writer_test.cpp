#include <boost/algorithm/hex.hpp>
#include <catch2/catch.hpp>

#include "classfile/format/class_reader.h"
#include "classfile/format/class_writer.h"
#include "classfile/model/listing.h"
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
  code.facts = {{FlowBound::ofLoop(4, noInstruction, constantFormula(1ULL << 40), source),
                 {FlowBound::Counted::Arrivals, {7, 9}, 4, true, formula, source}},
                {{8, {INT64_MIN, 3, true, source}}},
                RecursionBound{2, source},
                {{"a defect", source}},
                {{4, {12, WaitingTime::Unit::SerialBits, source}}},
                {{8, {{Symbol("t/Main")}, source}}}};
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
  // As it was written in that version:
  //   static void f(int n) {           // @WCA recursion <= 2
  //     while (x > 0) {                // @WCA loop <= 7; loop <= n * 2 method
  //       int v = x;                   // @WCA read in 0..9
  //       if (v == 1) x--;             // @WCA count <= 3 outer; exclusive a
  //       if (v == 2) x /= 2;          // @WCA exclusive a
  const std::string bytes = boost::algorithm::unhex(std::string(
      "cafebabe0000003400110100034f6c640700010100106a6176612f6c616e672f4f626a656374070003010001780100014901"
      "000166010004284929560c00050006090002000901000f4c696e654e756d6265725461626c6501000d537461636b4d617054"
      "61626c65010004436f64650100084f6c642e6a61766101000a536f7572636546696c6501000a6a6f70742e46616374730020"
      "0002000400000001000800050006000000010008000700080001000d000000650002000200000028b2000a9e0024b2000a3c"
      "1b04a0000bb2000a0464b3000a1b05a0000bb2000a056cb3000aa7ffdcb100000002000b0000001a00060000000400060005"
      "000a0006001700070024000800270009000c0000000b000400fc001601fa000c020002000f00000002000e00100000006700"
      "019e9bd0fd00000000013a82d31e8bd54a750000010100000700084f6c642e6a61766104000100ffffffff0f030100010001"
      "0100000201010100090001010100000400010a000100030101010000060001020a1100000600010200090000050001020003"
      "0000"));
  const ScratchFolder folder;
  const Program program = loadClasses({folder.write("Old.class", bytes)});
  const FlowFacts& facts = methodOf(program, "Old.f").code->facts;
  std::vector<std::string> bounds;
  bounds.reserve(facts.bounds.size());
  for (const FlowBound& bound : facts.bounds) bounds.push_back(bound.source.place() + ": " + textOf(bound));
  CHECK(bounds ==
        std::vector<std::string>{"Old.java:4: loop @0 repeats at most 7 times for each entry of @0",
                                 "Old.java:4: loop @0 repeats at most (parameter0 * 2) times for each call",
                                 "Old.java:6: @10 runs at most 3 times for each entry of @0",
                                 "Old.java:6: @10 or @17 runs at most 1 times for each iteration of @0"});
  CHECK(facts.reads == std::vector<ReadRange>{{2, {0, 9, false, {Symbol("Old.java"), 5}}}});
  CHECK(facts.recursion == RecursionBound{2, {Symbol("Old.java"), 3}});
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
