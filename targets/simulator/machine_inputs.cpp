// The members of Machine for what comes from its environment.

#include <fmt/core.h>

#include "classfile/model/descriptor.h"
#include "support/error.h"
#include "targets/simulator/machine.h"

namespace jopt {

void Machine::startInputs() {
  if (inputOrigin_ != UINT64_MAX) return;
  inputOrigin_ = spent_.cycles;
  devices_.startInputs(environment_ != nullptr ? environment_->interrupts() : std::vector<TimedInterrupt>(),
                       spent_.cycles);
  updateDeadline();
}

void Machine::markInputs(Routine& routine) {
  routine.isFed = environment_->feeds(*routine.method);
  if (image_.program == nullptr || !routine.method->code || routine.code == nullptr) return;
  const std::vector<Instruction>& instructions = routine.method->code->instructions;
  for (InstructionIndex at = 0; at < instructions.size() && at < routine.code->operations.size(); ++at) {
    const bool loads =
        instructions[at].opcode == Opcode::getstatic || instructions[at].opcode == Opcode::getfield;
    const Field* field = loads ? image_.program->resolveField(instructions[at].member()) : nullptr;
    Operation& operation = routine.code->operations[at];
    if (field != nullptr && environment_->supplies(*field) && operation.action != action::readInput)
      operation.second = std::exchange(operation.action, action::readInput);
  }
}

void Machine::makeFedCalls() {
  while (const Method* method = environment_->nextDirectCall())
    result_.result = callFromHost(structureOf(*method), {});
}

/// The arguments are on the caller's operand stack.
void Machine::beginFedCall(const Routine& callee, MachineOpcode opcode) {
  if (environment_->explores() && !isExploring_) {
    // A direct call that comes before the exploring is of the set-up.
    if (environment_->callsDirectly()) return;
    explore([&, this] {
      invoke(callee.structure, opcode);
      interpret();
    });
  }
  Word* word = top_ + 1 - callee.argumentWords + (callee.method->isStatic() ? 0 : 1);
  const CallInputs* call = environment_->beginCall(*callee.method, {word, top_ + 1});
  fedDepth_ = calls_.frames().size() + 1;
  fedContext_ = context();
  if (call == nullptr) return;
  if (call->cache) setCache(*call->cache);
  const std::vector<Symbol>& parameters = signatureOf(callee.method->descriptor).parameters;
  for (std::size_t i = 0; i < call->arguments.size(); ++i) {
    const auto& [kind, values] = call->arguments[i];
    const unsigned words = wordsOf(typeOfDescriptor(parameters[i]));
    if (kind == Argument::Kind::Array) *word = placeArray(parameters[i], values);
    if (kind == Argument::Kind::Number) {
      word[0] = static_cast<Word>(values[0] >> 32);
      word[words - 1] = static_cast<Word>(values[0]);
    }
    word += words;
  }
}

void Machine::endFedCall() {
  if (context() != fedContext_ || calls_.frames().size() >= fedDepth_) return;
  fedDepth_ = 0;
  if (!environment_->endCall()) throw Stopped();
}

Word Machine::placeArray(Symbol arrayClass, std::span<const std::int64_t> elements) {
  constexpr std::string_view lettersByCode = "    ZCFDBSIJ";
  const unsigned elementWords = wordsOf(typeOfDescriptor(Symbol(arrayClass.view().substr(1))));
  const std::size_t words = layout::spareHandleWord + 1 + elements.size() * elementWords;
  if (words > inputArrayWords_ / 2)
    throw BadInput(fmt::format("an array of {} elements is too long to be passed in; see --set memory-bytes",
                               elements.size()));
  if (nextInputArray_ + words > inputArrayWords_) nextInputArray_ = 0;
  const Address handle = inputArrays_ + std::exchange(nextInputArray_, nextInputArray_ + words);
  Address content = handle + layout::spareHandleWord + 1;
  std::fill(&memory_[handle], &memory_[content], 0);
  memory_[handle + layout::Content] = static_cast<Word>(content);
  memory_[handle + layout::TableOrLength] = static_cast<Word>(elements.size());
  memory_[handle + layout::ArrayType] = static_cast<Word>(lettersByCode.find(arrayClass.view()[1]));
  for (const std::int64_t element : elements) {
    if (elementWords == 2) memory_[content++] = static_cast<Word>(element >> 32);
    memory_[content++] = static_cast<Word>(element);
  }
  return static_cast<Word>(handle);
}

/// The method cache is not put back, so each trial must set it.
void Machine::explore(const std::function<void()>& resume) {
  constexpr std::uint64_t workOfRestoring = 300;
  constexpr std::size_t wordsForWork = 128;
  isExploring_ = true;
  auto state =
      std::tie(next_, top_, locals_, routine_, spent_, lockDepth_, phased_, scratchpad_, stackMemory_,
               stackPeak_, unspilled_, moving_, devices_, calls_, fedDepth_, nextInputArray_, furtherMemory_,
               heap_, arrayClasses_, builders_, lastFault_, lateFaultTrace_, result_);
  const auto saved = std::apply([](const auto&... parts) { return std::tuple(parts...); }, state);
  const std::vector<Word> memory = ownMemory_;
  environment_->explore([&](std::uint64_t cycles) {
    const std::size_t used = image_.hasRuntime ? memory.size() : heap_;
    std::copy_n(memory.begin(), used, memory_.begin());
    state = saved;
    lastCycle_ = spent_.cycles + cycles;
    updateDeadline();
    const std::uint64_t before = instructions_;
    try {
      resume();
    } catch (const Stopped&) {
      result_.result.clear();
    }
    return instructions_ - before + workOfRestoring + used / wordsForWork;
  });
  throw Stopped();
}

}  // namespace jopt
