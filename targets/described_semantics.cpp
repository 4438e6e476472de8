#include "targets/described_semantics.h"

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "targets/description/description.h"
#include "targets/link_model.h"

namespace jopt {
namespace {

bool isNamedIn(const std::vector<MemberName>& names, const MemberRef& member) {
  return std::ranges::any_of(names, [&](const MemberName& name) { return name.matches(member); });
}

template <class Test>
bool callsMethodThat(const Method& method, const Test& test) {
  return method.code && std::ranges::any_of(method.code->instructions, [&](const Instruction& instruction) {
           return isInvoke(instruction.opcode) && test(instruction.member());
         });
}

class DescribedSemantics final : public Semantics {
 public:
  explicit DescribedSemantics(std::shared_ptr<const Description> description)
      : description_(std::move(description)), runtime_(description_->runtime) {}

  bool initialisesEagerly() const override { return description_->initialisesEagerly; }
  bool hasReflection() const override { return description_->hasReflection; }
  bool runsOnJdk() const override { return description_->traits.runsOnJdk; }
  bool faultsAreExceptions() const override { return description_->faultsAreExceptions; }
  bool sharesPlainFields() const override { return description_->sharesPlainFields; }
  bool timeIsObservable() const override { return description_->traits.timeIsObservable; }

  bool detectsNull(const Program& program, Symbol inClass, const Instruction& instruction) const override {
    return description_->detectsNull[rewrittenOpcode(program, description_->rewrites, inClass, instruction)];
  }

  const Method* softwareHandler(const Program& program, const Instruction& instruction) const override {
    const Symbol name = runtime_.handlerNames[description_->rewrites.opcodeOf(instruction)];
    const Class* handlers = name.empty() ? nullptr : program.findClass(runtime_.handlerClass);
    if (handlers == nullptr) return nullptr;
    const auto found = std::ranges::find(handlers->methods, name, &Method::name);
    return found != handlers->methods.end() && found->code ? &*found : nullptr;
  }

  std::optional<Intrinsic> intrinsic(const MemberRef& method) const override {
    const NativeMethod* native = description_->rewrites.findNative(method);
    return native ? std::optional(native->effect) : std::nullopt;
  }

  std::vector<Root> roots(const Program& program) const override {
    std::vector<Root> result;
    for (const auto& [name, concurrent] : runtime_.roots) {
      const Class* owner = program.findClass(name.owner);
      if (owner == nullptr) continue;
      for (const Method& method : owner->methods) {
        if (method.name == name.name) result.push_back({&method, concurrent});
      }
    }
    return result;
  }

  bool isPinned(const Program& program, const Member& member) const override {
    if (member.descriptor.view().starts_with('(')) return isNamedIn(runtime_.pinnedMethods, member.ref());
    if (member.isStatic()) {
      return typeOfDescriptor(member.descriptor) != Type::Reference &&
             holdsDeviceHandles(program, member.owner);
    }
    return std::ranges::count(runtime_.pinnedLayouts, member.owner) > 0 || isDevice(program, member.owner);
  }

  bool keepsItsCode(const Program&, const Method& method) const override {
    return isNamedIn(runtime_.fixedCode, method.ref()) ||
           callsMethodThat(method,
                           [&](const MemberRef& callee) { return intrinsic(callee) == Intrinsic::Frame; });
  }

  bool isRuntimeClass(Symbol className) const override {
    if (runtime_.classes.empty()) return isInRuntimePackage(className);
    return runtime_.classes.contains(className.view().substr(0, className.view().find('$')));
  }

  bool isInRuntimePackage(Symbol className) const override {
    return std::ranges::any_of(runtime_.packagePrefixes, [&](const std::string& prefix) {
      return className.view().starts_with(prefix);
    });
  }

  bool isHardwareField(const Program& program, const Field& field) const override {
    return !field.isStatic() && isDevice(program, field.owner);
  }

  bool makesHardwareArray(const MemberRef& method) const override {
    return isNamedIn(runtime_.hardwareArrayMakers, method);
  }

 private:
  /// Goes by names, since the base class itself may be missing.
  bool isDevice(const Program& program, Symbol className) const {
    while (!runtime_.hardwareClasses.empty() && !className.empty()) {
      if (std::ranges::count(runtime_.hardwareClasses, className) > 0) return true;
      const Class* type = program.findClass(className);
      className = type ? type->superName : Symbol();
    }
    return false;
  }

  bool holdsDeviceHandles(const Program& program, Symbol className) const {
    const Class* type = runtime_.handleMakers.empty() ? nullptr : program.findClass(className);
    const auto makesHandle = [&](const MemberRef& callee) {
      return isNamedIn(runtime_.handleMakers, callee);
    };
    return type && std::ranges::any_of(type->methods, [&](const Method& method) {
             return callsMethodThat(method, makesHandle);
           });
  }

  std::shared_ptr<const Description> description_;
  const RuntimeContract& runtime_;
};

}  // namespace

std::shared_ptr<const Semantics> describedSemantics(std::shared_ptr<const Description> description) {
  return std::make_shared<const DescribedSemantics>(std::move(description));
}

}  // namespace jopt
