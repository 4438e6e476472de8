#include "targets/linker/link_information.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "classfile/model/names.h"
#include "support/modified_utf8.h"

namespace jopt {
namespace {

Symbol internalClassName(std::string name) {
  std::ranges::replace(name, '.', '/');
  return Symbol(name);
}

void describeClass(const ImageLayout& image, const ClassLayout& owner, std::string& text) {
  const auto out = std::back_inserter(text);
  fmt::format_to(out, "class {} {} {}\n -instSize {}\n", displayName(owner.type->name),
                 owner.type->isInterface() ? 0 : owner.tableAddress(), owner.poolAddress,
                 owner.instanceWords);
  for (const Field& field : owner.type->fields) {
    if (field.isStatic()) continue;
    fmt::format_to(out, " -field {}{} {}\n", field.name.view(), field.descriptor.view(),
                   *image.operandOf(field));
  }
  if (!owner.type->isInterface())
    fmt::format_to(out, " -super {}\n", owner.superclass ? owner.superclass->structure : 0);
  for (unsigned slot = 0; slot < owner.table.size(); ++slot) {
    fmt::format_to(out, " -mtab {} {}\n", fullName(owner.table[slot]->ref()),
                   owner.tableAddress() + layout::methodWords * slot);
  }
}

}  // namespace

std::string linkInformationOf(const ImageLayout& layout) {
  std::string text;
  const auto out = std::back_inserter(text);
  for (const ClassLayout& owner : layout.classes()) {
    for (const Field& field : owner.type->fields) {
      if (!field.isStatic()) continue;
      fmt::format_to(out, "static {}{} {}\n", displayName(field.ref()), field.descriptor.view(),
                     *layout.operandOf(field));
    }
  }
  for (const ClassLayout& owner : layout.classes()) {
    for (const MethodLayout& each : owner.methods) {
      fmt::format_to(out, "bytecode {} {}\n", fullName(each.method->ref()), each.codeAddress);
    }
  }
  for (const ClassLayout& owner : layout.classes()) describeClass(layout, owner, text);
  return text;
}

void applyLinkInformation(std::string_view text, Image& image) {
  std::map<std::string, const Method*> known;
  std::istringstream lines(toModifiedUtf8(text));
  for (std::string line; std::getline(lines, line);) {
    std::string kind;
    std::string name;
    Address address = 0;
    if (!(std::istringstream(line) >> kind >> name >> address)) continue;
    if (kind == "class" && address > layout::ClassWords)
      image.classes[address - layout::ClassWords] = internalClassName(name);

    const std::size_t descriptor = name.find('(');
    const std::size_t dot = name.rfind('.', descriptor);
    if (kind != "-mtab" || descriptor == std::string::npos || dot == std::string::npos) continue;
    const Method*& method = known[name];
    if (method == nullptr) {
      Method& named = image.ownMethods->emplace_back();
      named.owner = internalClassName(name.substr(0, dot));
      named.name = Symbol(name.substr(dot + 1, descriptor - dot - 1));
      named.descriptor = Symbol(name.substr(descriptor));
      method = &named;
    }
    image.methods[address] = method;
  }
}

Program namesOf(const Image& image) {
  Program names;
  for (const Method& method : *image.ownMethods) {
    Class& owner = names.classes()[method.owner];
    owner.name = method.owner;
    owner.methods.push_back(method);
  }
  return names;
}

const Method& linkedMethodNamed(const Image& image, std::string_view typed) {
  const auto main = image.methods.find(image.words[image.words[layout::pointersAddress] + layout::Main]);
  const MemberRef wanted =
      methodNamed(namesOf(image), typed, main == image.methods.end() ? Symbol() : main->second->owner).ref();
  return *std::ranges::find(*image.ownMethods, wanted, &Method::ref);
}

}  // namespace jopt
