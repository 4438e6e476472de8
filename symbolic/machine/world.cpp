#include "symbolic/machine/world.h"

#include "classfile/model/descriptor.h"

namespace jopt::symbolic {
namespace {

Interval valuesOf(char letter) {
  switch (letter) {
    case 'Z': return {0, 1};
    case 'B': return {INT8_MIN, INT8_MAX};
    case 'C': return {0, UINT16_MAX};
    case 'S': return {INT16_MIN, INT16_MAX};
    default: return Interval::ofWidth(letter == 'J' || letter == 'D');
  }
}

}  // namespace

World::World(const Setting& setting, const Input* input, std::vector<bool> script, std::int64_t steps)
    : program(setting.program),
      facts(setting.facts),
      sources(setting.sources),
      course(terms, std::move(script), steps),
      input_(input),
      dice_(input == nullptr ? 0 : input->seed, setting.landmarks) {}

Term World::unknown(const Source& source, Operands operands, Symbol descriptor, const Knowledge& known) {
  const Type type = typeOfDescriptor(descriptor);
  const std::uint32_t oldNodes = terms.size();
  Term value =
      terms.make({Operation::Unknown, wordsOf(type) == 2, sources.tagOf(source), std::move(operands)});
  if (value.node <= oldNodes) return isConcrete() ? drawn_[value.node].value : value;
  // Where an object was replaced by its fields, the others have other numbers and the heap another state.
  isDoubtful |= source.isOfFunction && firstBuildAllocated_;
  constexpr std::int64_t stepsOfUnknown = 4;
  course.spend(stepsOfUnknown);
  if (isConcrete()) {
    value = drawn_.emplace_back(Drawn{draw(terms[value], descriptor, known), descriptor}).value;
  } else if (type == Type::Reference) {
    // What was there before the first event is no new object.
    course.assumeWithin(value, {course.events == 0 ? 0 : leastPublicObject, INT32_MAX});
  } else {
    course.assumeWithin(value, valuesOf(descriptor.view().front()));
  }
  conform(value, descriptor, known);
  return value;
}

Term World::unknownTruth(const Source& source, Operands operands) {
  static const Symbol truth("Z");
  return terms.negation(terms.equal(unknown(source, std::move(operands), truth), Term()));
}

Term World::draw(const Node& unknown, Symbol descriptor, const Knowledge& known) {
  using enum Source::Kind;
  const Source& source = sources[unknown.tag];
  std::optional<std::int64_t> given;
  if (!input_->model.empty()) {
    std::vector<std::int64_t> operands;
    for (const Term operand : unknown.operands) operands.push_back(operand.value);
    if (source.isOfObject() && operands[0] > 0)
      operands[0] = objectAt(unknown.operands[0]).inModel.value_or(operands[0]);
    if (const auto found = input_->model.find({unknown.tag, operands}); found != input_->model.end())
      given = found->second;
  }
  if (typeOfDescriptor(descriptor) == Type::Reference)
    return drawObject(given, descriptor, known, source.kind == Result && source.name.name.empty());
  const char letter = descriptor.view().front();
  const Interval range =
      (valuesOf(letter) & known.range).isEmpty() ? valuesOf(letter) : valuesOf(letter) & known.range;
  if (given && range.contains(*given)) return Term::of(*given, unknown.isWide);
  switch (source.kind) {
    case Length: return Term::of(dice_.length(range));
    case Throws: return Term::of(dice_.seldom(4) ? 1 : 0);
    case IsInstance:
    case Accepts: return Term::of(dice_.seldom(source.kind == Accepts ? 3 : 25) ? 0 : 1);
    default: return Term::of(dice_.number(letter, range), unknown.isWide);
  }
}

bool World::mayStandFor(const Object& object, Symbol descriptor, const Knowledge& known) const {
  const Knowledge& own = object.known;
  if (isArrayClass(descriptor) && !facts.mayOverlap(own.region, known.region)) return false;
  const Symbol declared = classOfDescriptor(descriptor);
  const auto isAbove = [&](Symbol other) { return program.isSubtype(declared, other); };
  const bool fits = knownInstance(object, declared).value_or(std::ranges::all_of(object.classes, isAbove));
  return (known.exactClass.empty() || own.exactClass == known.exactClass) &&
         own.length.isWithin(known.length) && known.allowsContentsOf(own) &&
         facts.includes(known.region, own.region) && fits;
}

/// Two references are the same object more often than chance would have it, since that is where rewrites go
/// wrong.
Term World::drawObject(std::optional<std::int64_t> inModel, Symbol descriptor, const Knowledge& known,
                       bool isNew) {
  if (!known.mayBeObject || (known.mayBeNull && (inModel ? *inModel == 0 : dice_.seldom(5)))) return {};
  constexpr std::int64_t recentObjects = 32;
  const bool wantsAlias = !isNew && (inModel || dice_.seldom(25));
  for (std::int64_t number = objectsDrawn_;
       wantsAlias && number > std::max<std::int64_t>(objectsDrawn_ - recentObjects, 0); --number) {
    const Object& object = objects_[number];
    if ((!inModel || object.inModel == inModel) && mayStandFor(object, descriptor, known))
      return Term::of(number);
  }
  Object& object = objects_[++objectsDrawn_];
  object.inModel = inModel;
  object.known.region = facts.partOf(known.region, dice_.next());
  return Term::of(objectsDrawn_);
}

void World::conform(Term value, Symbol descriptor, const Knowledge& known) {
  const Type type = typeOfDescriptor(descriptor);
  if (type == Type::Int || type == Type::Long) course.assumeWithin(value, known.range);
  if (type != Type::Reference) return;
  if (!known.mayBeNull) course.assume(terms.negation(isNull(value)));
  if (value.is(0)) return;
  Object& object = objectAt(value);
  Knowledge& own = object.known;
  const bool hasOtherClass = !known.exactClass.empty() && own.exactClass != known.exactClass;
  if (!known.mayBeObject || (own.length & known.length).isEmpty() || own.contentsWithin(known) == IdSet() ||
      (hasOtherClass && !own.exactClass.empty()))
    return course.assume(isNull(value));
  if (object.length) course.assumeWithin(*object.length, known.length);
  own.length = own.length & known.length;
  own.contents = own.contentsWithin(known);
  if (own.region == anyRegion) own.region = known.region;
  if (hasOtherClass) {
    learnClass(value, known.exactClass);
    own.exactClass = known.exactClass;
  }
  // The verifier lets any object pass for an interface.
  const Symbol declared = classOfDescriptor(descriptor);
  if (declared == objectClassName() || std::ranges::count(object.classes, declared) > 0) return;
  const Class* declaration = isArrayClass(declared) ? nullptr : program.findClass(declared);
  if (isArrayClass(declared) || (declaration != nullptr && !declaration->isInterface()))
    learnClass(value, declared);
}

std::optional<bool> World::knownInstance(const Object& object, Symbol className) const {
  const auto isBelow = [&](Symbol known) { return program.isSubtype(known, className); };
  if (className == objectClassName() || std::ranges::any_of(object.classes, isBelow)) return true;
  if (!program.hasWholeHierarchy(className)) return std::nullopt;
  if (const Symbol exact = object.known.exactClass; !exact.empty() && program.hasWholeHierarchy(exact))
    return false;
  const auto hasOneParent = [&](Symbol name) {
    const Symbol element = isArrayClass(name) ? classInDescriptor(name) : name;
    return element.empty() ||
           (program.hasWholeHierarchy(element) && !program.findClass(element)->isInterface());
  };
  const auto isUnrelated = [&](Symbol known) {
    return !program.isSubtype(className, known) && hasOneParent(known) && hasOneParent(className);
  };
  const auto isAbove = [&](Symbol other) { return program.isSubtype(className, other); };
  if (std::ranges::any_of(object.otherClasses, isAbove) || std::ranges::any_of(object.classes, isUnrelated))
    return false;
  if (isArrayClass(className) && !facts.mayOverlap(object.known.region, object.known.region)) return false;
  return std::nullopt;
}

void World::learnClass(Term object, Symbol className) {
  Object& known = objectAt(object);
  if (std::ranges::count(known.classes, className) > 0) return;
  const bool isFirstNews = known.classes.empty() && known.otherClasses.empty();
  if (!isFirstNews && knownInstance(known, className) == false) return course.assume(isNull(object));
  known.classes.push_back(className);
}

bool World::isInstance(Term object, Symbol className) {
  const std::optional<bool> known = knownInstance(objectAt(object), className);
  const bool holds = course.decide(known ? Term::of(*known ? 1 : 0)
                                         : unknownTruth({Source::Kind::IsInstance, {className}}, {object}));
  if (!known && holds) objectAt(object).classes.push_back(className);
  if (!known && !holds) objectAt(object).otherClasses.push_back(className);
  return holds;
}

bool World::isExactly(Term object, Symbol className) {
  const Object& known = objectAt(object);
  const auto isAbove = [&](Symbol other) { return program.isSubtype(className, other); };
  const bool isPossible =
      std::ranges::all_of(known.classes, isAbove) && std::ranges::none_of(known.otherClasses, isAbove);
  if (!course.decide(isPossible ? unknownTruth({Source::Kind::IsExactly, {className}}, {object}) : Term()))
    return false;
  conform(object, descriptorOfClass(className), {.exactClass = className});
  return true;
}

Term World::constantObject(const Constant& constant, Symbol className) {
  const auto* string = std::get_if<StringConstant>(&constant);
  const Symbol text = string != nullptr ? string->text : std::get<ClassConstant>(constant).name;
  const Term object =
      Term::of(firstConstantObject + sources.tagOf({Source::Kind::Constant, {className, text}}));
  objects_.try_emplace(object.value, Object{{.exactClass = className}, {className}});
  return object;
}

Term World::allocate(Symbol className) {
  allocated_.push_back({{.exactClass = className}, {className}});
  return Term::of(firstPrivateObject + std::ssize(allocated_) - 1);
}

void World::dropNewObjects() {
  firstBuildAllocated_ = !allocated_.empty();
  allocated_.clear();
  published_.clear();
}

Term World::privateName(Term reference) const {
  const bool isPublic =
      reference.isConstant() && reference.value < 0 && reference.value >= -std::ssize(published_);
  return isPublic ? published_[-1 - reference.value] : reference;
}

Object* World::newObject(Term reference) {
  const Term name = privateName(reference);
  if (!name.isConstant() || name.value >= firstPrivateObject + std::ssize(allocated_)) return nullptr;
  return &allocated_[name.value - firstPrivateObject];
}

Object& World::objectAt(Term reference) {
  if (Object* made = newObject(reference)) return *made;
  return objects_[reference.isConstant() ? reference.value : INT32_MIN - std::int64_t{reference.node}];
}

bool World::isPrivate(Term reference) {
  const Object* made = newObject(reference);
  return made != nullptr && !made->publicName;
}

void World::publish(Term reference, std::uint32_t event) {
  Object& made = *newObject(reference);
  published_.push_back(reference);
  made.publicName = Term::of(-std::ssize(published_));
  made.publishedAt = event;
}

Term World::publicName(Term reference) {
  const Object* made = newObject(reference);
  return made == nullptr ? reference : made->publicName.value_or(reference);
}

Term World::areSame(Term first, Term second) {
  if (isPrivate(first) || isPrivate(second)) return Term::of(first == second ? 1 : 0);
  return terms.equal(publicName(first), publicName(second));
}

Term World::lengthOf(Term array) {
  static const Symbol integer("I");
  Object& object = objectAt(array);
  if (!object.length)
    object.length = unknown({Source::Kind::Length}, {array}, integer, {.range = object.known.length});
  if (object.length->isConstant()) object.known.length = {object.length->value, object.length->value};
  return *object.length;
}

}  // namespace jopt::symbolic
