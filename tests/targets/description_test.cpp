#include "targets/description/description.h"
#include "targets/target.h"
#include "tests/support/paths.h"
#include "tests/targets/runs.h"

namespace jopt::test {
namespace {

std::string complaintAboutBoard(const std::string& content) {
  const ScratchFolder folder;
  try {
    Target::load(folder.write("board.xml", "<target extends=\"jop\">\n" + content + "\n</target>").string());
  } catch (const std::exception& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace

TEST_CASE("the shipped formulas give the measured cycles", "[description]") {
  const Target fast = Target::load("jop");
  const Target slow = fast.with({"read-wait=6"});
  CHECK(fast.cycles(machineOpcode(Opcode::invokevirtual)) == 100);
  CHECK(slow.cycles(machineOpcode(Opcode::invokevirtual)) == 117);
  CHECK(slow.cycles(machineOpcode(Opcode::ldc2_w)) == 26);
  CHECK(fast.cycles(machineOpcode(Opcode::lcmp)) == 85);
  CHECK(fast.missCycles(machineOpcode(Opcode::invokestatic), 14) == 0);
  CHECK(fast.missCycles(machineOpcode(Opcode::invokestatic), 451) == 947 - 74);
  CHECK(fast.missCycles(machineOpcode(Opcode::ireturn), 73) == 167 - 23);
  CHECK(fast.cache().blocksFor(64) == 2);
  CHECK_FALSE(fast.implements(machineOpcode(Opcode::wide)));
  CHECK_FALSE(fast.cycles(jop::saveStack).has_value());
}

TEST_CASE("hardware options take bytecodes from the runtime", "[description]") {
  const Target plain = Target::load("jop");
  const Target equipped = plain.with({"fpu=yes", "hardware-reference-stores=true", "clock=33.3 MHz"});
  for (const MachineOpcode opcode : {machineOpcode(Opcode::fmul), MachineOpcode{jop::putFieldReference}}) {
    CHECK(plain.isSoftware(opcode));
    CHECK_FALSE(equipped.isSoftware(opcode));
    CHECK(equipped.statedHandler(opcode) == nullptr);
  }
  CHECK(equipped.isSoftware(machineOpcode(Opcode::dmul)));
  CHECK(equipped.clockHertz() == 33'300'000);
}

TEST_CASE("a JVM runs each of its opcodes", "[description]") {
  const Target jvm = Target::load("jvm");
  for (MachineOpcode opcode = 0; opcode <= machineOpcode(Opcode::jsr_w); ++opcode)
    CHECK(jvm.cycles(opcode) > 0U);
}

TEST_CASE("a board extends another, however its file was saved", "[description]") {
  const ScratchFolder folder;
  folder.write(
      "base.xml",
      "\xEF\xBB\xBF<target extends='jop'>\r\n\t<!-- caf\xE9 -->\r\n\t<set read-wait='3'/>\r\n</target>\r\n");
  const Target board = Target::load(
      folder
          .write("board.xml",
                 "<target extends='base.xml'><instruction name='imul' cycles='2*r+[w-9]'/></target>")
          .string());
  CHECK(board.name() == "board");
  CHECK(board.cycles(machineOpcode(Opcode::imul)) == 6);
  CHECK(board.with({"write-wait=10"}).cycles(machineOpcode(Opcode::imul)) == 7);
  CHECK_THROWS_WITH(Target::load(folder.write("loop.xml", "<target extends='loop.xml'/>").string()),
                    Catch::Contains("extends itself"));
}

TEST_CASE("a mistake in a description is named with its line", "[description]") {
  const auto [content, complaint] = GENERATE(table<std::string, std::string>({
      {"<set read-wiat='2'/>", "did you mean read-wait?"},
      {"<parameter name='cache-byte' value='2048'/>", "did you mean cache-bytes?"},
      {"<set write-wait='1'/>", "must be at least 2"},
      {"<set cache-bytes='3000'/>", "must be a power of two"},
      {"<set cache-bytes='2k' cache-blocks='1024'/>", "only 512 words"},
      {"<set cache-policy='random'/>", "one of: fifo, lru"},
      {"<set clock='fast'/>", "a frequency"},
      {"<instruction name='imull' cycles='3'/>", "did you mean imul?"},
      {"<instruction name='imul' cycle='3'/>", "did you mean cycles?"},
      {"<instruction name='imul' cycles='3+*r'/>", "column 3"},
      {"<instruction name='imul' cycles='r-5'/>", "gives -4 cycles"},
      {"<instruction name='imul' cycles='q'/>", "no symbol 'q'"},
      {"<instruktion/>", "did you mean instruction?"},
      {"<set read-wait=2/>", "not well-formed"},
  }));
  CHECK_THAT(complaintAboutBoard(content), Catch::Contains("board.xml:2: ") && Catch::Contains(complaint));
}

TEST_CASE("a whole description of the first release gets today's figures", "[description]") {
  const std::string file = (sourceFolder() / "tests/released/whole_target.xml").string();
  const std::vector<std::string> settings{GENERATE("hardware-locks=yes", "hardware-locks=no"), "read-wait=3"};
  const Target old = Target::load(file, settings);
  const Target shipped = Target::load("jop", settings);
  CHECK(old.limits().stackWords == 173);
  for (unsigned opcode = 0; opcode < 256; ++opcode) {
    INFO(machineOpcodeName(opcode));
    CHECK(old.cycles(opcode) == shipped.cycles(opcode));
    CHECK(old.description().faults[opcode].dearest() == shipped.description().faults[opcode].dearest());
    if (const StatedHandler* handler = shipped.statedHandler(opcode)) {
      CHECK(old.statedHandler(opcode)->cycles == handler->cycles);
      CHECK(old.statedHandler(opcode)->cyclesPerStep == handler->cyclesPerStep);
    }
  }

  const ScratchFolder folder;
  const auto own = folder.write(
      "own.xml", "<target extends='" + file + "'><instruction name='monitorenter' cycles='7'/></target>");
  CHECK(Target::load(own.string(), settings).cycles(machineOpcode(Opcode::monitorenter)) == 7);
}

TEST_CASE("a printed description loads again with its settings", "[description]") {
  const ScratchFolder folder;
  const Outcome printed =
      runJopt({"target", "jop", "--set", "read-wait=3", "--form", GENERATE("xml", "board")});
  CHECK(Target::load(folder.write("mine.xml", printed.out).string()).cycles(machineOpcode(Opcode::iaload)) ==
        15);
}

}  // namespace jopt::test
