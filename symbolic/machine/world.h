#pragma once

#include "symbolic/machine/course.h"
#include "symbolic/machine/input.h"

namespace jopt::symbolic {

// References are numbers. A new object has a private one, by the order of allocation, and also a public one
// once code that is not followed can get at it. So two builds agree although one makes more temporary
// objects.
constexpr std::int64_t firstPrivateObject = INT32_MIN;
constexpr std::int64_t leastPublicObject = INT32_MIN / 2;
constexpr std::int64_t firstConstantObject = 1 << 30;

/// What has been learnt of an object, on the condition that the reference is not null.
struct Object {
  Knowledge known;
  boost::container::small_vector<Symbol, 2> classes;  ///< It is an instance of each,
  std::vector<Symbol> otherClasses;                   ///< and of none of these.
  std::optional<Term> length;
  std::optional<std::int64_t> inModel;  ///< Its number there.
  std::optional<Term> publicName;       ///< Of a new object.
  std::uint32_t publishedAt = 0;        ///< The event that gave it that.
};

/// What one run of both builds is given: each unknown is made up when either first needs it, within the
/// facts, and is then the same for both. With an input it is a constant, and so all terms are.
class World {
 public:
  struct Setting {
    const Program& program;
    Facts& facts;
    Sources& sources;
    std::span<const std::int64_t> landmarks;
  };

  /// `input` is null for a symbolic run. Both must outlive it.
  World(const Setting& setting, const Input* input, std::vector<bool> script, std::int64_t steps);

  Term unknown(const Source& source, Operands operands, Symbol descriptor, const Knowledge& known = {});
  /// As a condition.
  Term unknownTruth(const Source& source, Operands operands);
  /// Ends the run as impossible unless the value is such.
  void conform(Term value, Symbol descriptor, const Knowledge& known);
  void learnClass(Term object, Symbol className);

  Term constantObject(const Constant& constant, Symbol className);
  Term allocate(Symbol className);
  /// Forgets the objects that the first build made.
  void dropNewObjects();
  /// Null unless it is a new object, by either of its names.
  Object* newObject(Term reference);
  Object& objectAt(Term reference);
  bool isPrivate(Term reference);
  bool hasPrivateObjects() const { return published_.size() < allocated_.size(); }
  void publish(Term reference, std::uint32_t event);
  /// The public name if there is one.
  Term publicName(Term reference);
  Term privateName(Term reference) const;

  Term isNull(Term reference) { return terms.equal(reference, Term()); }
  Term areSame(Term first, Term second);
  Term lengthOf(Term array);
  bool isSureInstance(Term object, Symbol className) {
    return knownInstance(objectAt(object), className) == true;
  }
  /// Both decide it. The object is not null.
  bool isInstance(Term object, Symbol className);
  bool isExactly(Term object, Symbol className);

  bool isConcrete() const { return input_ != nullptr; }
  /// What the unknown that is this node of `terms` was given as.
  struct Drawn {
    Term value;
    Symbol descriptor;
  };
  const std::vector<Drawn>& drawn() const { return drawn_; }

  const Program& program;
  Facts& facts;
  Sources& sources;
  Terms terms;
  Course course;
  bool isInexact = false;   ///< A case was left out, so that agreeing proves nothing.
  bool isDoubtful = false;  ///< A fact may be missing, so that differing proves nothing.

 private:
  Term draw(const Node& unknown, Symbol descriptor, const Knowledge& known);
  Term drawObject(std::optional<std::int64_t> inModel, Symbol descriptor, const Knowledge& known, bool isNew);
  bool mayStandFor(const Object& object, Symbol descriptor, const Knowledge& known) const;
  std::optional<bool> knownInstance(const Object& object, Symbol className) const;

  const Input* input_;
  Dice dice_;
  std::vector<Drawn> drawn_{1};
  std::int64_t objectsDrawn_ = 0;
  std::unordered_map<std::int64_t, Object> objects_;  ///< By number, or below all numbers by node.
  std::deque<Object> allocated_;
  bool firstBuildAllocated_ = false;
  std::vector<Term> published_;  ///< Their private names.
};

}  // namespace jopt::symbolic
