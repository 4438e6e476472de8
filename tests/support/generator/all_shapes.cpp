// enumerateShapes of generator.h. Java has no goto, so these methods are bytecode.

#include <fmt/format.h>

#include <array>

#include "tests/support/generator/dice.h"
#include "tests/support/generator/method_table.h"

namespace jopt::test {
namespace {

/// The successors of each block. Blocks are numbered as they are first named, so each graph occurs once.
using Shape = std::vector<std::vector<unsigned>>;

constexpr unsigned mostBlocks = 4;

void addShapes(std::vector<Shape>& shapes, const Shape& start, unsigned named) {
  if (start.size() == named) return shapes.push_back(start);
  const auto extend = [&](const std::vector<unsigned>& successors) {
    Shape longer = start;
    longer.push_back(successors);
    unsigned allNamed = named;
    for (const unsigned successor : successors) allNamed = std::max(allNamed, successor + 1);
    if (allNamed <= mostBlocks) addShapes(shapes, longer, allNamed);
  };
  extend({});
  for (unsigned first = 0; first <= named; ++first) {
    extend({first});
    for (unsigned second = 0; second <= std::max(named, first + 1); ++second) {
      if (second != first) extend({first, second});
    }
  }
}

/// Fills the blocks of a shape with assignments and tests of `x` and `y`.
class ShapeWriter {
 public:
  explicit ShapeWriter(Dice& dice) : dice_(dice) {}

  Code write(const Shape& shape) && {
    constexpr unsigned fuel = 2;
    const auto exit = static_cast<unsigned>(shape.size());
    add({Instruction::push(6), Instruction::store(Type::Int, fuel)});
    std::vector<InstructionIndex> starts;
    for (unsigned block = 0; block < exit; ++block) {
      const std::vector<unsigned>& successors = shape[block];
      starts.push_back(code_.instructions.size());
      if (dice_.percent(80)) assign();
      if (std::ranges::any_of(successors, [&](unsigned successor) { return successor <= block; }))
        add({{Opcode::iinc, fuel, -1},
             Instruction::load(Type::Int, fuel),
             Instruction::jump(Opcode::ifle, exit)});
      if (successors.size() == 2) {
        add({variable(), operand(),
             Instruction::jump(opcodeAfter(Opcode::if_icmpeq, static_cast<int>(dice_.below(6))),
                               successors[0])});
      }
      if (successors.empty()) add({variable(), {Opcode::ireturn}});
      if (!successors.empty()) add({Instruction::jump(Opcode::goto_, successors.back())});
    }
    if (std::ranges::count(code_.instructions, exit, &Instruction::target) > 0) {
      starts.push_back(code_.instructions.size());
      add({Instruction::load(Type::Int, 0),
           Instruction::load(Type::Int, 1),
           {Opcode::isub},
           {Opcode::ireturn}});
    }
    for (Instruction& instruction : code_.instructions) {
      if (instruction.target != noInstruction) instruction.target = starts[instruction.target];
    }
    code_.maxStack = 2;
    code_.maxLocals = 3;
    return std::move(code_);
  }

 private:
  void add(std::initializer_list<Instruction> instructions) {
    code_.instructions.insert(code_.instructions.end(), instructions);
  }
  Instruction variable() { return Instruction::load(Type::Int, dice_.below(2)); }
  Instruction operand() {
    return dice_.percent(40) ? variable() : Instruction::push(dice_.among<int>({0, 1, 5, 6, -128}));
  }
  void assign() {
    if (dice_.percent(10))
      return add(
          {variable(), variable(), Instruction::store(Type::Int, 0), Instruction::store(Type::Int, 1)});
    add({operand()});
    if (dice_.percent(50))
      add({variable(),
           {dice_.among<Opcode>({Opcode::iadd, Opcode::iadd, Opcode::isub, Opcode::imul, Opcode::ixor})}});
    add({Instruction::store(Type::Int, dice_.below(2))});
  }

  Dice& dice_;
  Code code_;
};

}  // namespace

GeneratedProgram enumerateShapes(std::uint64_t seed, Flavour /*flavour*/) {
  static const std::vector<Shape> shapes = [] {
    std::vector<Shape> all;
    addShapes(all, {}, 1);
    return all;
  }();
  Dice dice(seed);
  std::string members;
  std::map<std::string, Code> bodies;
  for (unsigned method = 0; method < methodsInTable; ++method) {
    members += fmt::format("  static int m{}(int x, int y) {{ return 0; }}\n", method);
    bodies[fmt::format("m{}", method)] =
        ShapeWriter(dice).write(shapes[(seed * methodsInTable + method) % shapes.size()]);
  }
  GeneratedProgram program =
      programOfMethods(fmt::format("shapes{}", seed), members, std::array{0, 5, -128, 3});
  program.bodies = std::move(bodies);
  program.hasBound = false;
  return program;
}

}  // namespace jopt::test
