// Puts a copy of the callee in the place of a call that can run only one method.
//
//     int twice(int x) { return x + x; }
//     return twice(a) + 1;                  becomes    return a + a + 1;

#include <algorithm>
#include <map>

#include "classfile/model/descriptor.h"
#include "ir/editing/editing.h"
#include "ir/editing/facts.h"
#include "optimizer/candidates/candidate.h"
#include "optimizer/rewrite/inlining.h"
#include "targets/description/description.h"

namespace jopt {
namespace {

struct InlineSite {
  ssa::BlockId block;
  std::size_t position;
  const Method* callee;
  double frequency;
  bool checksNull;  ///< The call would fault on a null receiver, and the receiver may be null.
  bool castsReceiver = false;
};

/// The one method that the call can run, or null.
const Method* soleTarget(const MethodView& view, const ssa::Node& call, ssa::BlockId block,
                         const CallTargets& targets) {
  if (targets.complete && targets.methods.size() == 1) return targets.methods.front();
  if (call.is(Opcode::invokestatic) || call.is(Opcode::invokespecial)) return nullptr;
  const Program& program = view.context.program;
  const Symbol exact = view.values().at(call.operands[0], block).exactClass;
  const Class* receiver = exact.empty() ? nullptr : program.findClass(exact);
  const Method* resolved = program.resolveMethod(call.member());
  return receiver && resolved ? program.selectMethod(*receiver, *resolved) : nullptr;
}

/// On JOP the code itself locks and unlocks, and the flag tells the runtime to unlock when it unwinds the
/// frame.
bool needsItsFrameToUnlock(const Context& context, const ssa::Function& callee) {
  const auto mayThrow = [&](ssa::Value value) {
    const ssa::Node& node = callee[value];
    const bool isSafeAccess =
        isFieldAccess(node.opcode) &&
        (node.opcode <= Opcode::putstatic ||
         (!callee.method->isStatic() && node.operands[0] == callee.parameters[0])) &&
        !context.target.isSoftware(context.link.opcodeOf(callee.method->owner, node.asInstruction()));
    return !isBetween(node.opcode, Opcode::monitorenter, Opcode::monitorexit) && !isSafeAccess &&
           context.effectOf(callee, value).throws;
  };
  return context.target.description().locksSynchronizedMethods || callee.method->isPrivate() ||
         std::ranges::any_of(callee.blocks, [&](const ssa::Block& block) {
           return block.exit.opcode == Opcode::athrow || std::ranges::any_of(block.body, mayThrow);
         });
}

std::string reasonNotToInline(const MethodView& view, const Method& callee) {
  const Context& context = view.context;
  const Method& caller = *view.function.method;
  if (!callee.code) return "the callee has no code";
  if (!view.bodies.functionOf(callee)) return "the callee keeps its code: " + view.bodies.whyKept(callee);
  if (callee.flags.has(Flag::Synchronized) && needsItsFrameToUnlock(context, *view.bodies.functionOf(callee)))
    return "the callee is synchronized, and may throw";
  if (context.calls.isRecursive(callee)) return "the callee is recursive";
  if (std::ranges::count(context.calls.usage().entries, callee.ref()) > 0)
    return "an entry stays a real call";
  if (callee.isStatic() && context.initialisation.mayStart(caller.owner, callee.owner))
    return "the call may initialise the callee's class";
  const bool isPlainCall = callee.owner == caller.owner && (callee.isStatic() || callee.isPrivate());
  if (context.initialisation.isScannedForOrder(caller) && !isPlainCall) {
    return "the linker orders class initialisers by such calls";
  }
  return {};
}

/// Whether the first thing that can be observed of the callee is a fault on a null receiver, if there is one.
bool faultsOnNullFirst(const Context& context, const ssa::Function& callee) {
  const ssa::Block& entry = callee.blocks[ssa::entryBlock];
  for (const ssa::Value value : entry.body) {
    const ssa::Node& node = callee[value];
    if ((node.is(Opcode::getfield) || node.is(Opcode::putfield)) && node.operands[0] == callee.parameters[0])
      return guardedNode(entry) != value;
    if (context.effects.of(callee, value).isObservable()) return false;
  }
  return false;
}

/// An operation that faults on a null receiver as the call did, and does nothing else.
std::optional<ssa::Node> nullCheck(const Context& context, const ssa::Node& call, const Method& callee) {
  ssa::Node check{.opcode = Opcode::getfield, .operands = {call.operands[0]}, .origin = call.origin};
  if (context.target.semantics().faultsAreExceptions()) {
    check.opcode = Opcode::invokevirtual;
    check.type = Type::Reference;
    check.symbolic = MemberRef{Symbol("java/lang/Object"), Symbol("getClass"), Symbol("()Ljava/lang/Class;")};
    return check;
  }
  for (const Class* type = context.program.findClass(callee.owner); type && !type->isLibrary;
       type = context.program.superclassOf(*type)) {
    for (const Field& field : type->fields) {
      if (field.isStatic() || context.effects.isVolatile(field)) continue;
      check.type = typeOfDescriptor(field.descriptor);
      check.symbolic = field.ref();
      return check;
    }
  }
  return std::nullopt;
}

/// For a receiver without a field to read: a branch to the load of an element of null. Returns the call's new
/// place.
std::pair<ssa::BlockId, std::size_t> insertNullTest(ssa::Function& function, const InlineSite& site) {
  const ssa::Node call = function[function.blocks[site.block].body[site.position]];
  const ssa::Value null = function.constant(NullConstant());
  const ssa::Value load =
      function.addOperation(Opcode::iaload, Type::Int, {null, function.constant(0)}, call.origin);
  const ssa::BlockId faulting = ssa::splitBlock(function, site.block, site.position);
  auto [rest, position] = insertThrowing(function, faulting, 0, load);
  rest = ssa::splitBlock(function, rest, position);
  function.blocks[site.block].exit = {Opcode::if_acmpeq,
                                      {call.operands[0], null},
                                      {{faulting, {}, 1}, {rest, {}, ssa::certain - 1}},
                                      call.origin};
  return {rest, 0};
}

/// All that the function names, in the form in which access is checked. A constructor is inlined only where
/// its object goes, and with it all that is done to that.
Code referencesOf(const ssa::Function& function) {
  Code code;
  for (const ssa::Block& block : function.blocks) {
    for (const ssa::Value value : block.body) {
      const ssa::Node& node = function[value];
      const bool goes = function.method->isConstructor() && !node.operands.empty() &&
                        node.operands[0] == function.parameters[0] && !node.is(Opcode::invokestatic);
      if (node.kind == ssa::NodeKind::Operation && !goes) code.instructions.push_back(node.asInstruction());
    }
    for (const ssa::Edge& edge : block.exit.edges) {
      if (edge.exceptional) code.handlers.push_back({0, 0, 0, edge.catchType});
    }
  }
  return code;
}

void inlineSite(Rewrite& rewrite, const InlineSite& site) {
  const Context& context = rewrite.context;
  ssa::Function& function = rewrite.function;
  const ssa::Function& callee = *rewrite.bodies.functionOf(*site.callee);
  Code references = referencesOf(callee);

  std::pair place(site.block, site.position);
  if (site.checksNull && !faultsOnNullFirst(context, callee)) {
    const std::optional<ssa::Node> check =
        nullCheck(context, function[function.blocks[site.block].body[site.position]], *site.callee);
    if (check) references.instructions.push_back(check->asInstruction());
    place = check ? insertThrowing(function, site.block, site.position, function.add(*check))
                  : insertNullTest(function, site);
  }
  if (site.castsReceiver) {
    const ssa::Value call = function.blocks[place.first].body[place.second];
    const ssa::Value cast = function.addOperation(Opcode::checkcast, Type::Reference,
                                                  {function[call].operands[0]}, function[call].origin);
    function[cast].symbolic = site.callee->owner;
    function[call].operands[0] = cast;
    references.instructions.push_back(function[cast].asInstruction());
    place = insertThrowing(function, place.first, place.second, cast);
  }
  rewrite.access.add(planMove(context.calls, references, *context.program.findClass(site.callee->owner),
                              *context.program.findClass(function.method->owner)));
  rewrite.refusal = rewrite.access.refusal;
  if (!rewrite.refusal.empty()) return;
  inlineCall(function, place.first, place.second, callee, context.effects);
  rewrite.absorbed.emplace_back(site.callee, site.frequency);
}

/// A call that names a supertype may run a method whose code needs more of `this` than the verifier knows.
bool needsCast(const MethodView& view, const ssa::Node& call, const Method& callee) {
  if (callee.isStatic() || call.member().owner == callee.owner ||
      view.types().fits(call.operands[0], callee.owner))
    return false;
  const Symbol known = view.types().classOf(call.operands[0]);
  const ssa::Function& body = *view.bodies.functionOf(callee);
  const ssa::ControlFlow flow(body);
  return !ssa::ReferenceTypes(body, flow, view.context.program, known.empty() ? objectClassName() : known)
              .fitsAllUses();
}

Candidate inliningOf(const MethodView& view, const ssa::Node& call, InlineSite site) {
  const Context& context = view.context;
  Candidate candidate{call.origin, displayName(site.callee->ref()), reasonNotToInline(view, *site.callee)};
  if (!candidate.refusal.empty()) return candidate;
  site.checksNull = !site.callee->isStatic() && context.detectsNull(view.function, call) &&
                    view.values().at(call.operands[0], site.block).maybeNull;
  if (site.checksNull && context.fieldFaultsMayHang) {
    candidate.refusal =
        "the receiver may be null, and after a caught division by zero only a call can report that";
    return candidate;
  }

  site.castsReceiver = needsCast(view, call, *site.callee);
  if (call.stated != 0 || hasStatedArguments(context, *site.callee) ||
      !canCarryFacts(*view.bodies.functionOf(*site.callee), view.function, call.operands))
    noteLostFact(view, candidate);
  if (!candidate.refusal.empty()) return candidate;
  // Each constant argument may fold much of the callee away.
  const auto constants = std::ranges::count_if(
      call.operands, [&](ssa::Value operand) { return view.function.isConstant(operand); });
  const auto size = static_cast<int>(view.bodies.sizeOf(*site.callee));
  const std::uint64_t overhead = context.cyclesOf(view.function.method->owner, call.asInstruction()) +
                                 context.cyclesOf(view.function, Opcode::ireturn);
  candidate.cycles = site.frequency * (static_cast<double>(overhead) + (constants > 0 ? size : 0));
  candidate.bytes = view.bodies.diesWithOneCall(*site.callee)
                        ? 0
                        : size / static_cast<int>(1 + constants) - 4 - static_cast<int>(call.operands.size());
  candidate.apply = [site](Rewrite& rewrite) { inlineSite(rewrite, site); };
  return candidate;
}

/// Calls of one callee on two equal branches shorten the worst path only together.
Candidate inliningOfAll(const std::vector<Candidate>& calls) {
  Candidate all{calls.front().origin, calls.front().subject + ", at each call"};
  for (const Candidate& call : calls) {
    all.cycles += call.cycles / 2;
    all.bytes += call.bytes;
    all.mayHideBounds |= call.mayHideBounds;
  }
  all.apply = [calls](Rewrite& rewrite) {
    // From the end, so that the earlier calls keep their places.
    for (auto call = calls.rbegin(); call != calls.rend() && rewrite.refusal.empty(); ++call)
      call->apply(rewrite);
  };
  return all;
}

}  // namespace

Candidate inliningOfCall(const MethodView& view, ssa::BlockId block, std::size_t position) {
  const ssa::Node& call = view.function[view.function.blocks[block].body[position]];
  const Method* callee = soleTarget(
      view, call, block, view.context.calls.targets(view.function.method->owner, call.asInstruction()));
  if (callee == nullptr) return {call.origin, displayName(call.member()), "the call can run several methods"};
  return inliningOf(view, call, {block, position, callee, view.frequencies[block], false});
}

void proposeInlining(const MethodView& view, std::vector<Candidate>& candidates) {
  const Context& context = view.context;
  std::map<MemberRef, std::vector<Candidate>> byCallee;
  for (const ssa::BlockId block : view.flow.order) {
    const std::vector<ssa::Value>& body = view.function.blocks[block].body;
    for (std::size_t position = 0; position < body.size() && !view.function.blocks[block].offPath;
         ++position) {
      const ssa::Node& call = view.function[body[position]];
      if (call.kind != ssa::NodeKind::Operation || !isInvoke(call.opcode)) continue;
      const CallTargets& targets = context.calls.targets(view.function.method->owner, call.asInstruction());
      // Calls into libraries are too many to report one by one.
      if (std::ranges::none_of(targets.methods, [&](const Method* target) {
            return context.program.classes().contains(target->owner);
          }))
        continue;
      if (call.member().name == "<init>") continue;
      candidates.push_back(inliningOfCall(view, block, position));
      if (candidates.back().apply)
        byCallee[soleTarget(view, call, block, targets)->ref()].push_back(candidates.back());
    }
  }
  if (context.calls.usage().entries.empty()) return;
  for (const auto& [callee, calls] : byCallee) {
    if (calls.size() > 1) candidates.push_back(inliningOfAll(calls));
  }
}

}  // namespace jopt
