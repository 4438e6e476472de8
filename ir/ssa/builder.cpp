#include "ir/ssa/builder.h"

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <utility>

#include "ir/graph/cfg.h"
#include "ir/ssa/delay_loops.h"
#include "ir/ssa/frame.h"
#include "ir/ssa/operation_types.h"
#include "ir/ssa/prune.h"

// The blocks of the bytecode are interpreted once each, in reverse postorder. A block with several ways in
// gets a phi for each live local and each value on the stack, and the phis that prove needless are pruned.

namespace jopt::ssa {
namespace {

class FunctionBuilder {
 public:
  FunctionBuilder(const Method& method, const Code& code)
      : code_(code), cfg_(code), starts_(cfg_.blocks().size()) {
    function_.method = &method;
    function_.nodes.reserve(code.instructions.size() / 2 + 8);
  }

  Function run() && {
    const Digraph graph = connectBlocks();
    const auto order = reversePostorder(graph);
    countLocals();
    findLiveLocals(order);
    createBlocks(order);
    enterMethod();
    for (const Vertex block : order) translateBlock(block);
    prunePhis(function_);
    if (hasLoops(graph, order)) markDelayLoops(function_, ControlFlow(function_));
    return std::move(function_);
  }

 private:
  /// How a block of the bytecode starts.
  struct Start {
    BlockId block = noBlock;
    bool isMerge = false;
    boost::dynamic_bitset<> liveLocals;
    std::optional<Frame> frame;
    std::vector<const ExceptionHandler*> handlers;  ///< Those that it can throw to.
  };

  /// Like the Cfg's graph, but with only those edges to handlers that an exception can take.
  Digraph connectBlocks() {
    Digraph graph(starts_.size());
    for (Vertex v = 0; v < starts_.size(); ++v) {
      const Cfg::Block& block = cfg_.blocks()[v];
      for (const Vertex next : block.successors) graph.addEdge(v, next);
      const auto instructions = std::span(code_.instructions).subspan(block.begin, block.end - block.begin);
      if (block.handlers.empty() || std::ranges::none_of(instructions, canThrow)) continue;
      for (const ExceptionHandler& handler : code_.handlers) {
        if (block.begin < handler.begin || handler.end <= block.begin) continue;
        starts_[v].handlers.push_back(&handler);
        graph.addEdge(v, cfg_.blockOf(handler.handler));
        startAt(handler.handler).isMerge = true;
        if (handler.catchType.empty()) break;
      }
    }
    for (Vertex v = 0; v < starts_.size(); ++v)
      starts_[v].isMerge |= graph.predecessors(v).size() > (v == 0 ? 0 : 1);
    return graph;
  }

  static bool hasLoops(const Digraph& graph, const std::vector<Vertex>& order) {
    return std::ranges::any_of(order, [&](Vertex v) {
      return std::ranges::any_of(graph.successors(v), [&](Vertex next) { return next <= v; });
    });
  }

  Start& startAt(InstructionIndex instruction) { return starts_[cfg_.blockOf(instruction)]; }

  void countLocals() {
    locals_ = function_.method->argumentWords();
    for (const Instruction& instruction : code_.instructions)
      locals_ = std::max(locals_, instruction.slot + 2U);
  }

  void findLiveLocals(const std::vector<Vertex>& order) {
    for (Start& start : starts_) start.liveLocals.resize(locals_);
    boost::dynamic_bitset<> live(locals_);
    for (bool changed = order.size() > 1 || starts_[0].isMerge; std::exchange(changed, false);) {
      for (auto v = order.rbegin(); v != order.rend(); ++v) {
        computeLiveLocals(*v, live);
        changed |= live != starts_[*v].liveLocals;
        starts_[*v].liveLocals.swap(live);
      }
    }
  }

  void computeLiveLocals(Vertex v, boost::dynamic_bitset<>& live) {
    const Cfg::Block& block = cfg_.blocks()[v];
    live.reset();
    for (const Vertex next : block.successors) live |= starts_[next].liveLocals;
    for (InstructionIndex at = block.end; at-- > block.begin;) {
      const Instruction& instruction = code_.instructions[at];
      if (isLocalStore(instruction.opcode)) live.reset(instruction.slot);
      if (isLocalLoad(instruction.opcode) || instruction.opcode == Opcode::iinc) live.set(instruction.slot);
      for (const ExceptionHandler* handler : starts_[v].handlers) {
        if (canThrow(instruction)) live |= startAt(handler->handler).liveLocals;
      }
    }
  }

  /// In the order of the code, after an entry block of its own if instruction 0 is jumped to.
  void createBlocks(std::vector<Vertex> reachable) {
    std::ranges::sort(reachable);
    function_.blocks.reserve(reachable.size() + 1);
    if (starts_[0].isMerge) function_.addBlock();
    for (const Vertex v : reachable) {
      starts_[v].block = function_.addBlock();
      function_.blocks.back().instruction = cfg_.blocks()[v].begin;
    }
  }

  void enterMethod() {
    frame_ = Frame(locals_);
    unsigned slot = 0;
    for (const Type type : parameterTypes(*function_.method)) {
      Node node;
      node.kind = NodeKind::Parameter;
      node.type = type;
      node.immediate = function_.parameters.size();
      function_.parameters.push_back(function_.add(std::move(node)));
      frame_.setLocal(slot, function_.parameters.back(), type);
      slot += wordsOf(type);
    }
    Edge edge = edgeTo(0, frame_);
    if (edge.target == entryBlock) return;
    function_.blocks[entryBlock].exit.origin = code_.instructions[0].origin;
    function_.blocks[entryBlock].exit.edges.push_back(std::move(edge));
  }

  /// The first edge to a block settles which of its words hold values, and of what types.
  Edge edgeTo(InstructionIndex target, const Frame& frame) {
    if (target >= code_.instructions.size()) throw Unrepresentable();
    Start& start = startAt(target);
    if (!start.frame) {
      start.frame = frame;
      if (start.isMerge) createPhis(start);
    }
    Edge edge;
    edge.target = start.block;
    if (!start.isMerge) return edge;
    const auto& phis = start.frame->words();
    if (phis.size() != frame.words().size()) throw Unrepresentable();
    for (std::size_t i = 0; i < phis.size(); ++i) {
      if (phis[i] != noValue) edge.arguments.push_back(checked(frame.words()[i], function_[phis[i]].type));
    }
    return edge;
  }

  void createPhis(Start& start) {
    auto& words = start.frame->words();
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (i < locals_ && !start.liveLocals[i]) words[i] = noValue;
      if (words[i] != noValue) words[i] = function_.addPhi(start.block, function_[words[i]].type);
    }
  }

  Value checked(Value value, Type type) const {
    if (value == noValue || function_[value].type != type) throw Unrepresentable();
    return value;
  }

  Values popOperands(const Types& types) {
    Values operands(types.size());
    for (std::size_t i = types.size(); i-- > 0;) operands[i] = checked(frame_.pop(types[i]), types[i]);
    return operands;
  }

  void translateBlock(Vertex v) {
    const Cfg::Block& block = cfg_.blocks()[v];
    frame_ = *starts_[v].frame;
    current_ = starts_[v].block;
    for (at_ = block.begin; at_ < block.end; ++at_) {
      const Instruction& instruction = code_.instructions[at_];
      const bool isLast = at_ + 1 == block.end;
      const bool throwsToHandler = !starts_[v].handlers.empty() && canThrow(instruction);
      const bool jumps = instruction.target != noInstruction || !fallsThrough(instruction.opcode);
      if (!jumps) translate(instruction);
      if (!isLast && !throwsToHandler) continue;

      Exit exit = jumps ? translateJump(instruction) : continueAfter(isLast);
      exit.origin = instruction.origin;
      if (throwsToHandler) {
        for (const ExceptionHandler* handler : starts_[v].handlers)
          exit.edges.push_back(edgeToLanding(*handler));
      }
      setEvenProbabilities(exit);
      const BlockId finished = std::exchange(current_, isLast ? noBlock : exit.edges[0].target);
      function_.blocks[finished].exit = std::move(exit);
    }
  }

  void translate(const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    if (isLocalLoad(opcode)) {
      frame_.push(checked(frame_.local(instruction.slot), movedType(opcode)), movedType(opcode));
    } else if (isLocalStore(opcode)) {
      frame_.setLocal(instruction.slot, checked(frame_.pop(movedType(opcode)), movedType(opcode)),
                      movedType(opcode));
    } else if (isPush(opcode) && !needsResolution(instruction.constant())) {
      frame_.push(function_.constant(instruction.constant()), typeOf(instruction.constant()));
    } else if (isBetween(opcode, Opcode::pop, Opcode::swap)) {
      frame_.shuffle(opcode);
    } else if (opcode == Opcode::iinc) {
      Values operands{checked(frame_.local(instruction.slot), Type::Int),
                      function_.constant(instruction.immediate)};
      frame_.setLocal(instruction.slot, append(Opcode::iadd, Type::Int, std::move(operands)), Type::Int);
    } else if (opcode != Opcode::nop) {
      const OperationTypes types = typesOf(opcode, instruction.symbolic, instruction.immediate);
      const Value value = append(opcode, types.result, popOperands(types.operands));
      function_[value].symbolic = instruction.symbolic;
      function_[value].immediate = instruction.immediate;
      if (types.result != Type::Void) frame_.push(value, types.result);
    }
  }

  Value append(Opcode opcode, Type type, Values operands) {
    const Value value =
        function_.addOperation(opcode, type, std::move(operands), code_.instructions[at_].origin);
    function_[value].instruction = at_;
    function_.blocks[current_].body.push_back(value);
    return value;
  }

  Exit continueAfter(bool isLast) {
    Exit exit;
    if (isLast) {
      exit.edges.push_back(edgeTo(at_ + 1, frame_));
    } else {
      exit.edges.emplace_back().target = function_.addBlock();
      function_.blocks.back().instruction = at_ + 1;
    }
    return exit;
  }

  Exit translateJump(const Instruction& instruction) {
    using enum Opcode;
    const Opcode opcode = instruction.opcode;
    if (opcode == jsr || opcode == ret) throw Unrepresentable();
    Exit exit;
    exit.opcode = opcode;
    exit.instruction = at_;
    exit.operands = popOperands(typesOf(opcode, instruction.symbolic, 0).operands);
    if (isBetween(opcode, ifeq, ifle)) {
      exit.opcode = opcodeAfter(if_icmpeq, static_cast<int>(opcode) - static_cast<int>(ifeq));
      exit.operands.push_back(function_.constant(0));
    } else if (opcode == ifnull || opcode == ifnonnull) {
      exit.opcode = opcode == ifnull ? if_acmpeq : if_acmpne;
      exit.operands.push_back(function_.constant(NullConstant{}));
    }
    if (isConditionalBranch(opcode)) exit.edges.reserve(2);
    if (instruction.target != noInstruction) exit.edges.push_back(edgeTo(instruction.target, frame_));
    if (isConditionalBranch(opcode)) exit.edges.push_back(edgeTo(at_ + 1, frame_));
    if (isSwitch(opcode)) {
      exit.opcode = lookupswitch;
      for (const SwitchCase& option : instruction.cases()) {
        exit.edges.emplace_back(edgeTo(option.target, frame_)).key = option.key;
      }
    }
    return exit;
  }

  Edge edgeToLanding(const ExceptionHandler& handler) {
    Node node;
    node.kind = NodeKind::Caught;
    node.type = Type::Reference;
    node.origin = code_.instructions[handler.handler].origin;
    const Value caught = function_.add(std::move(node));
    Frame frame = frame_;
    frame.clearStack();
    frame.push(caught, Type::Reference);

    Block landing;
    landing.body.push_back(caught);
    landing.exit.origin = function_[caught].origin;
    landing.exit.edges.push_back(edgeTo(handler.handler, frame));
    Edge edge;
    edge.target = function_.blocks.size();
    edge.exceptional = true;
    edge.catchType = handler.catchType;
    function_.blocks.push_back(std::move(landing));
    return edge;
  }

  const Code& code_;
  const Cfg cfg_;
  std::vector<Start> starts_;
  unsigned locals_ = 0;
  Function function_;

  Frame frame_;
  BlockId current_ = noBlock;
  InstructionIndex at_ = 0;
};

}  // namespace

std::optional<Function> build(const Method& method, const Code& code) {
  if (code.instructions.empty()) return std::nullopt;
  try {
    return FunctionBuilder(method, code).run();
  } catch (const Unrepresentable&) {
    return std::nullopt;
  }
}

}  // namespace jopt::ssa
