// Each lambda or method reference becomes a class, as LambdaMetafactory would make it at run time:
//
//     x -> x + gain        final class Main$Lambda1 implements IntUnaryOperator {
//                            final int captured0;
//                            public int applyAsInt(int x) { return Main.lambda$step$0(captured0, x); } }

#include <fmt/core.h>

#include <array>

#include "classfile/model/descriptor.h"
#include "prepare/desugar/sugars.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

using Sequence = CodeRewriter::Sequence;

struct Box {
  std::string_view primitive;
  std::string_view className;
  std::string_view getter;
};

constexpr std::array<Box, 8> boxes{{{"Z", "java/lang/Boolean", "booleanValue"},
                                    {"B", "java/lang/Byte", "byteValue"},
                                    {"C", "java/lang/Character", "charValue"},
                                    {"S", "java/lang/Short", "shortValue"},
                                    {"I", "java/lang/Integer", "intValue"},
                                    {"J", "java/lang/Long", "longValue"},
                                    {"F", "java/lang/Float", "floatValue"},
                                    {"D", "java/lang/Double", "doubleValue"}}};

/// Turns the value on the stack from one descriptor into another, as an assignment or a cast would.
void convert(const Program& program, Sequence& code, Symbol from, Symbol to) {
  const Type source = typeOfDescriptor(from);
  const Type wanted = typeOfDescriptor(to);
  const auto boxOf = [](Symbol primitive) {
    return std::ranges::find(boxes, primitive.view(), &Box::primitive);
  };
  if (wanted == Type::Void) {
    if (source != Type::Void) code.push_back({wordsOf(source) == 2 ? Opcode::pop2 : Opcode::pop});
  } else if (source == Type::Reference && wanted == Type::Reference) {
    if (!program.isSubtype(classOfDescriptor(from), classOfDescriptor(to)))
      code.push_back(naming(Opcode::checkcast, classOfDescriptor(to)));
  } else if (wanted == Type::Reference) {
    const std::string_view box = boxOf(from)->className;
    code.push_back(naming(Opcode::invokestatic, box, "valueOf", fmt::format("({})L{};", from.view(), box)));
  } else if (source == Type::Reference) {
    const auto* box = std::ranges::find(boxes, classOfDescriptor(from).view(), &Box::className);
    if (box == boxes.end()) box = boxOf(to);
    convert(program, code, from, descriptorOfClass(Symbol(box->className)));
    code.push_back(
        naming(Opcode::invokevirtual, box->className, box->getter, fmt::format("(){}", box->primitive)));
    convert(program, code, Symbol(box->primitive), to);
  } else if (source != wanted) {
    // Each type has three conversions, to the others in their order, and these only widen.
    code.push_back({opcodeAfter(Opcode::i2l, 3 * static_cast<int>(source) + static_cast<int>(wanted) - 1)});
  }
}

/// The arguments of `metafactory` or `altMetafactory`.
struct Lambda {
  std::vector<Symbol> interfaces;
  std::vector<Symbol> descriptors;  ///< Of the interface's method, and of its bridges.
  MethodHandleConstant implementation;
  Symbol instantiated;
};

std::optional<Lambda> lambdaAt(const DynamicRef& site) try {
  if (site.bootstrap.member.owner != "java/lang/invoke/LambdaMetafactory") return std::nullopt;
  std::size_t position = 0;
  const auto next = [&]<class T>(const T& /*sort*/) { return std::get<T>(site.arguments.at(position++)); };
  Lambda lambda{{classOfDescriptor(signatureOf(site.descriptor).result)},
                {next(MethodTypeConstant()).descriptor},
                next(MethodHandleConstant()),
                next(MethodTypeConstant()).descriptor};
  enum : std::int32_t { IsSerializable = 1, HasMarkers = 2, HasBridges = 4 };
  const std::int32_t flags = site.bootstrap.member.name == "altMetafactory" ? next(0) : 0;
  if ((flags & IsSerializable) != 0) lambda.interfaces.emplace_back("java/io/Serializable");
  for (int count = (flags & HasMarkers) != 0 ? next(0) : 0; count > 0; --count) {
    const Symbol marker = next(ClassConstant()).name;
    if (std::ranges::count(lambda.interfaces, marker) == 0) lambda.interfaces.push_back(marker);
  }
  for (int count = (flags & HasBridges) != 0 ? next(0) : 0; count > 0; --count) {
    const Symbol bridge = next(MethodTypeConstant()).descriptor;
    if (std::ranges::count(lambda.descriptors, bridge) == 0) lambda.descriptors.push_back(bridge);
  }
  return lambda;
} catch (const std::exception&) {
  return std::nullopt;  // The arguments are not those that the factory takes.
}

/// What a method handle runs, as instructions on a stack.
struct Implementation {
  Sequence prologue;  ///< Goes before the arguments.
  Instruction call;
  std::vector<Symbol> parameters;
  Symbol result;
};

Implementation implementationOf(const MethodHandleConstant& handle) {
  using enum MethodHandleConstant::Kind;
  const Signature& signature = signatureOf(handle.member.descriptor);
  const Opcode opcode = handle.kind == InvokeStatic      ? Opcode::invokestatic
                        : handle.kind == InvokeVirtual   ? Opcode::invokevirtual
                        : handle.kind == InvokeInterface ? Opcode::invokeinterface
                                                         : Opcode::invokespecial;
  Implementation target{{}, naming(opcode, handle.member), signature.parameters, signature.result};
  if (handle.kind == NewInvokeSpecial) {
    target.prologue = {naming(Opcode::new_, handle.member.owner), {Opcode::dup}};
    target.result = descriptorOfClass(handle.member.owner);
  } else if (handle.kind != InvokeStatic) {
    target.parameters.insert(target.parameters.begin(), descriptorOfClass(handle.member.owner));
  }
  return target;
}

class LambdaWriter {
 public:
  LambdaWriter(Program& program, Class& host, const Instruction& instruction, Lambda lambda)
      : program_(program),
        host_(host),
        site_(instruction.callSite()),
        origin_(instruction.origin),
        captured_(signatureOf(site_.descriptor).parameters),
        lambda_(std::move(lambda)),
        target_(implementationOf(lambda_.implementation)) {}

  /// What takes the place of the call site.
  Replacement write() && {
    const auto takesTheRest = [&](Symbol descriptor) {
      return captured_.size() + signatureOf(descriptor).parameters.size() == target_.parameters.size();
    };
    if (lambda_.implementation.kind < MethodHandleConstant::Kind::InvokeVirtual ||
        !takesTheRest(lambda_.instantiated) || !std::ranges::all_of(lambda_.descriptors, takesTheRest))
      return std::nullopt;
    makeTargetAccessible();
    Class& type = addSyntheticClass(program_, newClassName(), host_);
    type.interfaces = lambda_.interfaces;
    for (const Symbol descriptor : captured_)
      addField(type, fmt::format("captured{}", type.fields.size()), descriptor, {Flag::Final});
    for (const Symbol descriptor : lambda_.descriptors)
      addMethod(type, site_.name, descriptor, {Flag::Public}, bodyFor(type, descriptor),
                Origin({type.name, site_.name, descriptor}, origin_.file(), origin_.line()));
    return {{addMaker(type)}};
  }

 private:
  /// Numbered within its method, so that two builds agree on the name although one has more lambdas.
  Symbol newClassName() const {
    std::string_view method = origin_.known() ? origin_.method().name.view() : "";
    if (method.starts_with("lambda$")) method.remove_prefix(std::size("lambda"));
    if (method.starts_with('<')) method = method.substr(1, method.size() - 2);
    for (unsigned number = 1;; ++number) {
      const Symbol name(
          fmt::format("{}${}$Lambda{}", host_.name.view(), method.substr(0, method.find('$')), number));
      if (program_.findClass(name) == nullptr) return name;
    }
  }

  void makeTargetAccessible() {
    const Method* method = program_.resolveMethod(target_.call.member());
    const bool isSuperCall = lambda_.implementation.kind == MethodHandleConstant::Kind::InvokeSpecial;
    if (!isSuperCall && (method == nullptr || !(method->isPrivate() || method->flags.has(Flag::Protected))))
      return;
    if (method != nullptr && method->owner == host_.name && method->isStatic() &&
        method->flags.has(Flag::Synthetic))
      return program_.edit(*method).flags.clear(Flag::Private);
    // Only the host may make this call, and on its own instances.
    if (isSuperCall || (method->flags.has(Flag::Protected) && !method->isStatic() &&
                        !method->isConstructor() && packageOf(method->owner) != packageOf(host_.name)))
      target_.parameters.front() = descriptorOfClass(host_.name);
    Sequence body = std::exchange(target_.prologue, {});
    append(body, loadsOf(target_.parameters));
    append(body, {target_.call, returnInstruction(typeOfDescriptor(target_.result))});
    target_.call =
        naming(Opcode::invokestatic,
               addSyntheticMethod(host_, "access", methodDescriptor(target_.parameters, target_.result),
                                  std::move(body), origin_));
  }

  Sequence bodyFor(const Class& type, Symbol descriptor) const {
    const Signature& erased = signatureOf(descriptor);
    Sequence body = target_.prologue;
    auto wanted = target_.parameters.begin();
    for (const Field& field : type.fields) {
      append(body, {Instruction::load(Type::Reference, 0), naming(Opcode::getfield, field.ref())});
      convert(program_, body, field.descriptor, *wanted++);
    }
    unsigned slot = 1;
    for (std::size_t i = 0; i < erased.parameters.size(); ++i) {
      const Symbol actual = signatureOf(lambda_.instantiated).parameters[i];
      body.push_back(Instruction::load(typeOfDescriptor(erased.parameters[i]), slot));
      slot += wordsOf(typeOfDescriptor(erased.parameters[i]));
      convert(program_, body, erased.parameters[i], actual);
      convert(program_, body, actual, *wanted++);
    }
    body.push_back(target_.call);
    convert(program_, body, target_.result, erased.result);
    body.push_back(returnInstruction(typeOfDescriptor(erased.result)));
    return body;
  }

  /// Returns the instruction that gives an instance. One that captures nothing is made once.
  Instruction addMaker(Class& type) const {
    const Symbol self = descriptorOfClass(type.name);
    std::vector<Symbol> parameters = captured_;
    parameters.insert(parameters.begin(), self);
    const Sequence loads = loadsOf(parameters);
    Sequence body{loads.front(), naming(Opcode::invokespecial, objectClassName().view(), "<init>", "()V")};
    auto load = loads.begin();
    for (const Field& field : type.fields)
      append(body, {loads.front(), *++load, naming(Opcode::putfield, field.ref())});
    body.push_back({Opcode::return_});
    const MemberRef constructor = addMethod(type, Symbol("<init>"), methodDescriptor(captured_, Symbol("V")),
                                            {}, std::move(body), origin_);

    Sequence making{naming(Opcode::new_, type.name), {Opcode::dup}};
    append(making, loadsOf(captured_));
    making.push_back(naming(Opcode::invokespecial, constructor));
    // An initialiser runs once anyway. If it read the instance, that would count as possibly null.
    if (!captured_.empty() || (origin_.known() && origin_.method().name == "<clinit>")) {
      making.push_back({Opcode::areturn});
      return naming(Opcode::invokestatic,
                    addSyntheticMethod(type, "make", site_.descriptor, std::move(making), origin_));
    }
    const MemberRef instance =
        addField(type, "instance", signatureOf(site_.descriptor).result, {Flag::Static, Flag::Final});
    append(making, {naming(Opcode::putstatic, instance), {Opcode::return_}});
    addMethod(type, Symbol("<clinit>"), Symbol("()V"), {Flag::Static}, std::move(making), origin_);
    return naming(Opcode::getstatic, instance);
  }

  Program& program_;
  Class& host_;
  const DynamicRef& site_;
  const Origin origin_;
  const std::vector<Symbol>& captured_;
  const Lambda lambda_;
  Implementation target_;
};

}  // namespace

bool desugarLambdas(Program& program, Class& type) {
  // Nothing on JOP can deserialize, and this method names classes that its library lacks.
  type.methods.remove_if([](const Method& method) { return method.name == "$deserializeLambda$"; });
  return replaceInstructions(type, [&](const Instruction& instruction) -> Replacement {
    if (instruction.opcode != Opcode::invokedynamic) return std::nullopt;
    std::optional<Lambda> lambda = lambdaAt(instruction.callSite());
    return lambda ? LambdaWriter(program, type, instruction, std::move(*lambda)).write() : std::nullopt;
  });
}

}  // namespace jopt
