#pragma once

#include "symbolic/machine/build.h"
#include "symbolic/machine/trace.h"

namespace jopt::symbolic {

/// Runs one call of a build along one path. Its values are terms, so the same code serves a concrete input, a
/// replay and a symbolic path. A software bytecode has its meaning in Java.
class Machine {
 public:
  Machine(Linker& linker, World& world, Trace& trace);

  /// Until the method ends or the course is stopped.
  void run();

 private:
  using Values = boost::container::small_vector<Term, 8>;

  struct Frame {
    const Method& method;
    const Code& code;
    const Frame* caller;
    std::vector<Term> locals;
    std::vector<Term> stack;  ///< A long takes two words, and is in the lower.
    InstructionIndex at = 0;
    InstructionIndex next = 0;
    bool hasReturned = false;
    Term result;
  };

  // machine.cpp: frames, arithmetic and jumps.
  Term enter(const Method& method, const Code& code, const Values& arguments);
  void step(const Instruction& instruction);
  void stepRarely(const Instruction& instruction);
  void push(Term value);
  Term pop(Type type);
  void shuffle(Opcode opcode);
  void calculateWith(Opcode opcode);
  void jump(const Instruction& instruction);
  void select(const Instruction& instruction);
  void unwind();
  const Link& link() { return linker_.linkOf(frame_->method.owner, frame_->code, frame_->at); }
  /// Says whether the instruction is over, by the exception or because the run is.
  bool failsIf(Term condition, std::string_view exception);
  bool failsOnNull(Term reference);
  bool isInterrupted() const { return thrown_ || course_.isStopped(); }

  // machine_objects.cpp: fields, arrays, allocation and types.
  void pushConstant(const Constant& constant);
  void accessField(Opcode opcode);
  void accessElement(Opcode opcode);
  /// The condition that a store of the element into the array fails.
  Term refuses(Term array, Term element);
  void allocate(const Instruction& instruction);
  void allocateDimensions(const Instruction& instruction);
  void testType(const Instruction& instruction);
  std::pair<Knowledge, Symbol> describe(const Address& address);
  Term load(const Address& address);
  void store(const Address& address, Term value);
  /// Of a volatile field, a shared element or a device. `stored` is empty for a load.
  void accessInOrder(const Address& address, const Conduct& conduct, std::optional<Term> stored);

  // machine_calls.cpp: calls and other events.
  void invoke(const Instruction& instruction);
  const Method* targetOf(const Link& call, const MemberRef& named, Term receiver);
  Term follow(const Method& method, const Code& code, const Values& arguments);
  Term callUnfollowed(const Instruction& instruction, const Link& call, Event event);
  void initialise(Symbol className);
  void lock(Term object, bool isEntry);
  /// Returns its number.
  std::uint32_t cause(Event event, const Conduct& conduct);

  Linker& linker_;
  const Build& build_;
  World& world_;
  Terms& terms_;
  Course& course_;
  Facts& facts_;
  Trace& trace_;
  Memory memory_;
  const Facts::Processor processor_;
  Frame* frame_ = nullptr;
  unsigned depth_ = 0;
  std::optional<Term> thrown_;
  std::set<Symbol> initialised_;
};

/// Those of the arguments, with the receiver's.
boost::container::small_vector<Symbol, 8> descriptorsOf(Symbol descriptor, Symbol receiver);

}  // namespace jopt::symbolic
