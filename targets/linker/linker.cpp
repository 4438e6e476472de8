#include "targets/linker/linker.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/initialisation/class_initialisation.h"
#include "analysis/reach/linked_classes.h"
#include "classfile/model/descriptor.h"
#include "support/error.h"
#include "targets/description/description.h"
#include "targets/linker/image_builder.h"
#include "targets/linker/link_information.h"

namespace jopt {
namespace {

/// A field's address is an operand of 16 bits.
constexpr Address staticAddressLimit = 1 << 16;
/// A method structure has 22 bits for an address.
constexpr Address imageAddressLimit = 1 << (32 - layout::addressShift);

const ImageFormat& imageFormatOf(const Target& target) {
  if (!target.hasImages())
    throw BadInput(fmt::format("the target '{}' has no images to link or to run", target.name()));
  return *target.description().image;
}

std::vector<std::string> missingRuntimeClasses(const Program& program, const Target& target) {
  const ImageFormat& format = imageFormatOf(target);
  std::vector<std::string> missing;
  for (const Symbol name : {format.boot.owner, target.description().runtime.handlerClass, format.faultClass,
                            objectClassName(), Symbol("java/lang/String")}) {
    const Class* type = program.findClass(name);
    if (type == nullptr || type->isFromJdk) missing.push_back(displayName(name));
  }
  return missing;
}

void requireRuntime(const Program& program, const Target& target) {
  const std::vector<std::string> missing = missingRuntimeClasses(program, target);
  if (missing.empty()) return;
  throw BadInput(
      fmt::format("an image needs JOP's runtime, and these of its classes are missing: {}. Compile the "
                  "runtime from your JOP installation, and give its classes as an input or with --library",
                  fmt::join(missing, ", ")));
}

const Method* findBoot(const Program& program, const Target& target) {
  const MemberName& boot = imageFormatOf(target).boot;
  const Method* method = program.findClass(boot.owner)->findMethod(boot.name, Symbol("()V"));
  if (method && method->code) return method;
  throw BadInput(fmt::format("JOP's runtime has no method {}.{}", displayName(boot.owner), boot.name.view()));
}

const Method* findMain(const Program& program, Symbol mainClass) {
  const Method* main = program.resolveMethod({mainClass, Symbol("main"), Symbol("([Ljava/lang/String;)V")});
  return main && main->isStatic() && main->code ? main : nullptr;
}

/// With the classes that the linker itself, or the simulator's own handlers, make instances of.
std::vector<const Class*> classesOfImage(const Program& program, const Target& target, Usage usage) {
  // A run of entries takes only what they mention, as if one of their classes were the main class.
  if (!usage.isClosed() && !usage.entries.empty()) usage.mainClass = usage.entries.front().owner;
  // The microcode needs the handlers, whether or not any code mentions them.
  usage.entries.push_back({.owner = target.description().runtime.handlerClass});
  std::vector<const Class*> classes = linkedClasses(program, target.semantics(), usage);
  const auto add = [&](std::string_view name) {
    const Class* type = program.findClass(Symbol(name));
    if (type == nullptr) return;
    for (const Class* supertype : program.supertypesOf(*type)) {
      if (std::ranges::count(classes, supertype) == 0) classes.push_back(supertype);
    }
  };
  add("java/lang/String");
  if (hasRuntime(program, target)) return classes;
  for (const std::string_view name :
       {"NullPointer", "ArrayIndexOutOfBounds", "Arithmetic", "ClassCast", "NegativeArraySize"}) {
    add(fmt::format("java/lang/{}Exception", name));
  }
  return classes;
}

/// The microcode calls these methods by their position.
void checkHandlerPositions(const ImageLayout& image, const Target& target) {
  const auto methodAt = [&](Symbol className, unsigned position) -> const Method* {
    const ClassLayout* owner = image.find(className);
    const std::size_t slot =
        owner && owner->superclass ? owner->superclass->table.size() + position : SIZE_MAX;
    return owner && slot < owner->table.size() ? owner->table[slot] : nullptr;
  };
  const RuntimeContract& runtime = target.description().runtime;
  for (unsigned opcode = 0; opcode < runtime.handlerNames.size(); ++opcode) {
    const Symbol name = runtime.handlerNames[opcode];
    const Method* handler = methodAt(runtime.handlerClass, opcode);
    if (name.empty() || (handler && handler->name == name && handler->code)) continue;
    throw BadInput(fmt::format("JOP calls method {} of {} for {}, and that is not {}", opcode,
                               displayName(runtime.handlerClass), machineOpcodeName(opcode), name.view()));
  }
  const Symbol faultClass = imageFormatOf(target).faultClass;
  if (methodAt(faultClass, layout::faultHandlerPosition) == nullptr) {
    throw BadInput(
        fmt::format("{} lacks the methods that interrupts and faults call", displayName(faultClass)));
  }
}

void checkAddresses(const ImageLayout& image) {
  const unsigned statics = image.references() + image.referenceCount();
  if (statics > staticAddressLimit) {
    throw BadInput(
        fmt::format("the static fields take {} words, and the limit is {}", statics, staticAddressLimit));
  }
  if (image.words() > imageAddressLimit) {
    throw BadInput(
        fmt::format("the image has {} words, and the limit is {}", image.words(), imageAddressLimit));
  }
}

std::vector<Obstacle> obstaclesOfImage(const ImageLayout& image, const Target& target) {
  std::vector<Obstacle> obstacles;
  for (const ClassLayout& owner : image.classes()) {
    for (const MethodLayout& each : owner.methods) {
      const auto found =
          obstaclesIn(image.program(), target, *each.method, each.method->code ? &each.code : nullptr);
      obstacles.insert(obstacles.end(), found.begin(), found.end());
    }
  }
  return obstacles;
}

enum class LinkPurpose { Board, Simulator };

Image linkFor(LinkPurpose purpose, const Program& program, const Target& target, const Usage& usage,
              Diagnostics& diagnostics) {
  const std::vector<const Class*> classes = classesOfImage(program, target, usage);
  const ImageLayout laidOut(program, target, classes);
  checkAddresses(laidOut);

  BootMethods methods{.main = usage.isClosed() ? findMain(program, usage.mainClass) : nullptr};
  if (hasRuntime(program, target)) {
    checkHandlerPositions(laidOut, target);
    methods.boot = findBoot(program, target);
  }
  std::ranges::copy_if(classes, std::back_inserter(methods.initialised), [](const Class* type) {
    return std::ranges::any_of(
        type->methods, [](const Method& method) { return method.isClassInitialiser() && method.code; });
  });

  const std::vector<Obstacle> obstacles = obstaclesOfImage(laidOut, target);
  if (purpose == LinkPurpose::Board || methods.initialised.size() > 1) {
    const CallGraph calls(program, target.semantics(), usage);
    if (purpose == LinkPurpose::Board) refuseReachable(obstacles, calls);
    methods.initialised = ClassInitialisation(calls).order(methods.initialised, diagnostics);
  }
  // No analysis looks into the JDK's classes, and their initialisers need no other.
  std::ranges::stable_partition(methods.initialised, &Class::isFromJdk);
  Image image = buildImage(laidOut, target, methods, obstacles);
  if (purpose == LinkPurpose::Board) image.linkInformation = linkInformationOf(laidOut);
  return image;
}

}  // namespace

Image link(const Program& program, const Target& target, const Usage& usage, Diagnostics& diagnostics) {
  requireRuntime(program, target);
  if (!usage.isClosed()) throw BadInput("an image needs a main class; name it with --main");
  if (findMain(program, usage.mainClass) == nullptr) {
    throw BadInput(fmt::format("{} has no method static void main(String[])", displayName(usage.mainClass)));
  }
  return linkFor(LinkPurpose::Board, program, target, usage, diagnostics);
}

Image linkForSimulator(const Program& program, const Target& target, const Usage& usage,
                       Diagnostics& diagnostics) {
  imageFormatOf(target);
  return linkFor(LinkPurpose::Simulator, program, target, usage, diagnostics);
}

bool hasRuntime(const Program& program, const Target& target) {
  // The first test spares a program without the runtime the loading of the JDK's String.
  return target.hasImages() && program.findClass(imageFormatOf(target).boot.owner) &&
         missingRuntimeClasses(program, target).empty();
}

std::uint64_t imageWords(const Program& program, const Target& target, const Usage& usage) {
  requireRuntime(program, target);
  return ImageLayout(program, target, classesOfImage(program, target, usage)).words();
}

}  // namespace jopt
