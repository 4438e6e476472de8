#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/reach/call_targets.h"
#include "analysis/semantics.h"
#include "analysis/usage.h"

namespace jopt {

/// Who uses a member without an instruction that names it. Each may do all that those before it may.
enum class OutsideUser : std::uint8_t {
  Nobody,
  Platform,  ///< The launcher or the runtime.
  Jdk,     ///< The JDK, whose code is not followed, while the program is calling it. So it calls `toString`.
  Anyone,  ///< Code that cannot be seen: at any time, from any thread, and at any depth of the stack.
};

/// The classes and members that a run can use: rapid type analysis (Bacon and Sweeney, 1996), in which a
/// virtual call reaches only what the instantiated classes select.
///
/// The constructor does all the work. The marking functions are for the rules that it consults, in roots.h
/// and reflection.h.
class Reachability {
 public:
  /// A `dispensable` class initialiser counts only if a static field of its class is used, and a pinned
  /// method only if it is called.
  Reachability(const Program& program, const Semantics& semantics, const Usage& usage,
               std::unordered_set<const Method*> dispensable = {});

  const Program& program() const { return program_; }
  const Semantics& semantics() const { return semantics_; }
  const Usage& usage() const { return usage_; }

  /// The reachable methods whose code was followed, in the order that they were found.
  const std::vector<const Method*>& followedMethods() const { return followed_; }
  /// In the order that they were found, each after its supertypes.
  const std::vector<const Class*>& usedClasses() const { return used_; }
  /// The classes that reachable code needs and that nothing supplies.
  const std::set<Symbol>& missingClasses() const { return missing_; }
  /// The classes of the application whose code may run and cannot be seen: it is missing, or native.
  const std::set<Symbol>& unseenClasses() const { return unseen_; }
  /// It grows with each finding that a rule can depend on.
  std::size_t findings() const { return used_.size() + reached_.size() + named_.size() + receiverCount_; }

  bool isUsed(Symbol className) const;
  bool isInstantiated(Symbol className) const;
  /// Whether its class or a subtype of it is instantiated.
  bool hasInstances(Symbol className) const;
  /// Whether a class that cannot be seen may be a subtype of it.
  bool isExtended(Symbol className) const;
  bool isReachable(const Method& method) const { return reached_.contains(&method); }
  /// Whether reachable code names the member, or it is needed in some other way.
  bool isNamed(const Member& member) const { return named_.contains(&member); }
  bool isDispensable(const Method& method) const { return dispensable_.contains(&method); }
  bool isExposed(const Member& member) const;
  OutsideUser outsideUserOf(const Member& member) const;
  /// Whether outside code may name the class, look at it or extend it.
  bool isExposed(const Class& owner) const;
  /// Whether the flags of the class and its members must stay, since its serial form depends on them.
  bool hasFixedShape(const Class& owner) const { return fixedShapes_.contains(&owner); }
  /// Whether the method looks at the frames of its callers.
  bool walksStack(const Method& method) const { return stackWalkers_.contains(&method); }
  /// Whether the class is in a library whose code is not followed.
  bool isOpaque(const Class& owner) const;
  /// Whether outside code may use all that is public or protected.
  bool isOpen() const { return open_; }

  CallTargets targets(Symbol caller, Opcode invoke, const MemberRef& method) const;

  /// Takes array types too. Null if the class is missing.
  const Class* use(Symbol className);
  void useTypesIn(Symbol descriptor);
  void initialise(const Class& owner);
  void instantiate(const Class& owner);
  /// Instantiates it by any of its constructors.
  void construct(const Class& owner, OutsideUser user = OutsideUser::Anyone);
  /// Notes that a class which cannot be seen may extend or implement this one.
  void extend(const Class& owner);
  /// Keeps the declaration, and nothing that its code needs.
  void name(const Member& member);
  void reach(const Method& method);
  void expose(const Class& owner);
  /// With its overrides.
  void expose(const Method& method, OutsideUser user = OutsideUser::Anyone);
  void expose(const Field& field);
  void markOpen() { open_ = true; }
  void exposeMembers(const Class& owner);
  /// Keeps all that the code names, as it is.
  void followOutsideCode(const Method& method);
  void fixShape(const Class& owner) { fixedShapes_.insert(&owner); }
  void markWalksStack(const Method& method) { stackWalkers_.insert(&method); }

 private:
  /// A class that instances belong to or, if `isExtended`, that their unseen class extends.
  struct Receiver {
    const Class* type;
    bool isExtended;
  };

  struct VirtualCall {
    const Method* resolved;
    OutsideUser user;
    bool operator==(const VirtualCall&) const = default;
  };

  struct TypeState {
    const Class* type = nullptr;
    std::vector<TypeState*> supertypes;  ///< All of them, and itself.
    bool hasWholeHierarchy = true;
    const Method* initialiser = nullptr;
    bool isInitialised = false;
    bool isInstantiated = false;
    bool isExtended = false;
    bool isExposed = false;
    std::vector<Receiver> receivers;  ///< Those of this type.
    std::vector<VirtualCall> calls;   ///< Those that name this type.
  };

  TypeState& stateOf(Symbol className);
  const TypeState* findState(Symbol className) const;
  void link(TypeState& state);
  void addReceiver(const Receiver& receiver);
  void addVirtualCall(TypeState& named, const VirtualCall& call);
  void dispatch(const Receiver& receiver, const VirtualCall& call);
  void exposeExactly(const Method& method, OutsideUser user);
  void noteStandIn(const Method& method);
  void noteUnseenCodeOf(Symbol className);
  const Method* directTarget(Symbol caller, Opcode invoke, const MemberRef& method) const;
  CallTargets virtualTargets(const Class& named, const Method& resolved) const;

  void followPending();
  void followCode(const Method& method);
  void follow(const Method& caller, const Instruction& instruction);
  void followInvoke(Symbol caller, Opcode invoke, const MemberRef& method);
  void followField(const MemberRef& field);
  void followConstant(const Method& user, const Constant& constant);
  void followHandle(const Method& user, const MethodHandleConstant& handle);
  void followDynamic(const Method& user, const DynamicRef& site);

  const Program& program_;
  const Semantics& semantics_;
  const Usage& usage_;
  std::unordered_set<const Method*> dispensable_;
  bool open_ = false;

  std::unordered_map<Symbol, TypeState, AddressHash> types_;
  std::vector<const Class*> used_;
  std::vector<const Method*> followed_;
  std::size_t nextToFollow_ = 0;
  std::vector<const Method*> pendingStandIns_;
  std::unordered_set<const Method*> reached_;
  std::unordered_set<const Member*> named_;
  std::unordered_map<const Member*, OutsideUser> exposed_;
  std::unordered_set<const Class*> fixedShapes_;
  std::unordered_set<const Method*> stackWalkers_;
  std::size_t receiverCount_ = 0;
  std::unordered_set<MemberRef, AddressHash> virtualCallsSeen_;
  std::unordered_set<MemberRef, AddressHash> fieldsSeen_;
  std::set<Symbol> missing_;
  std::set<Symbol> unseen_;
};

/// Null if it has none.
const Method* classInitialiserOf(const Class& type);

/// Whether initialising `type` also initialises this supertype of it, which may be `type` itself.
bool isInitialisedWith(const Class& supertype, const Class& type);

/// Whether a subclass in another package can override the method.
bool isOverridableFromOutside(const Method& method);

}  // namespace jopt
