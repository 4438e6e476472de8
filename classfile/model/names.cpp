#include "classfile/model/names.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.h"
#include "support/modified_utf8.h"
#include "support/spelling.h"

namespace jopt {
namespace {

/// A name as typed, with dots for separators, and its descriptor if it has one.
struct TypedName {
  std::string dotted;
  std::string descriptor;

  explicit TypedName(std::string_view typed) {
    typed.remove_prefix(std::min(typed.find_first_not_of(" \t"), typed.size()));
    typed = typed.substr(0, typed.find_last_not_of(" \t") + 1);
    dotted = typed.substr(0, typed.find('('));
    descriptor = toModifiedUtf8(typed.substr(dotted.size()));
    std::ranges::replace_if(dotted, [](char letter) { return letter == '/' || letter == '#'; }, '.');
    std::ranges::replace(descriptor, '.', '/');
  }
};

/// The result may be left out, as in `(I)`.
bool fitsTypedDescriptor(Symbol descriptor, const std::string& typed) {
  return typed.empty() || descriptor == typed ||
         (typed.ends_with(')') && descriptor.view().starts_with(typed));
}

const Class* findDottedClass(const Program& program, std::string_view dotted) {
  std::string name = toModifiedUtf8(dotted);
  std::ranges::replace(name, '.', '/');
  while (true) {
    if (const Class* found = program.findClass(Symbol(name))) return found;
    const std::size_t slash = name.rfind('/');
    if (slash == std::string::npos) return nullptr;
    name[slash] = '$';
  }
}

std::string suggestClass(const Program& program, const std::string& dotted) {
  std::vector<std::string> known;
  for (const auto& [name, type] : program.classes()) {
    if (known.emplace_back(displayName(name)).ends_with('.' + dotted))
      return fmt::format("; did you mean {}?", known.back());
  }
  return didYouMean(dotted, known);
}

std::string listOfMethods(const std::vector<const Method*>& methods) {
  std::string list;
  for (const Method* method : methods) list += (list.empty() ? "" : ", ") + fullName(method->ref());
  return list;
}

/// The methods of that name in the class or, if it has none, in the nearest supertype that has.
std::vector<const Method*> overloadsOf(const Program& program, const Class& owner, std::string_view name) {
  std::vector<const Method*> overloads;
  for (const Class* type : program.supertypesOf(owner)) {
    for (const Method& method : type->methods) {
      if (method.name == name) overloads.push_back(&method);
    }
    if (!overloads.empty() || name.starts_with('<')) break;
  }
  return overloads;
}

const Method& methodIn(const Program& program, const Class& owner, const std::string& name,
                       const std::string& descriptor) {
  const std::vector<const Method*> overloads = overloadsOf(program, owner, toModifiedUtf8(name));
  const std::string shown = displayName(owner.name) + '.' + name;
  if (overloads.empty()) {
    std::vector<std::string> known;
    for (const Method& method : owner.methods) known.push_back(method.name.str());
    throw BadInput(fmt::format("there is no method {}{}", shown, didYouMean(name, known)));
  }
  std::vector<const Method*> fitting = overloads;
  std::erase_if(fitting,
                [&](const Method* method) { return !fitsTypedDescriptor(method->descriptor, descriptor); });
  const auto isBridge = [](const Method* method) { return method->flags.has(Flag::Bridge); };
  if (!std::ranges::all_of(fitting, isBridge)) std::erase_if(fitting, isBridge);
  if (fitting.empty())
    throw BadInput(
        fmt::format("there is no method {}{}, only {}", shown, descriptor, listOfMethods(overloads)));
  if (fitting.size() > 1)
    throw BadInput(fmt::format("{} is overloaded; give one of {}", shown, listOfMethods(fitting)));
  return *fitting.front();
}

/// `*` stops at dots and `**` does not. A dot also matches the `$` of a nested class.
bool matchesGlob(std::string_view glob, std::string_view name) {
  const std::string_view literal = glob.substr(0, glob.find_first_of("*."));
  if (!name.starts_with(literal)) return false;
  std::vector<char> matched(name.size() + 1);  // Whether the glob so far matches so many letters.
  matched[0] = true;
  for (std::size_t i = 0; i < glob.size(); ++i) {
    if (glob[i] == '*') {
      const bool crossesDots = i > 0 && glob[i - 1] == '*';
      for (std::size_t length = 1; length <= name.size(); ++length) {
        if (matched[length - 1] && (crossesDots || name[length - 1] != '.')) matched[length] = true;
      }
      continue;
    }
    for (std::size_t length = name.size(); length > 0; --length) {
      const char letter = name[length - 1];
      matched[length] =
          static_cast<char>(matched[length - 1] && (letter == glob[i] || (letter == '$' && glob[i] == '.')));
    }
    matched[0] = false;
  }
  return matched.back();
}

}  // namespace

const Class& classNamed(const Program& program, std::string_view typed) {
  std::string dotted = TypedName(typed).dotted;
  if (dotted.ends_with(".class")) dotted.resize(dotted.rfind('.'));
  if (const Class* found = findDottedClass(program, dotted)) return *found;
  throw BadInput(fmt::format("there is no class {}{}", dotted, suggestClass(program, dotted)));
}

const Method& methodNamed(const Program& program, std::string_view typed, Symbol mainClass) {
  const TypedName name(typed);
  const std::size_t dot = name.dotted.rfind('.');
  if (dot != std::string::npos) {
    if (!findDottedClass(program, name.dotted.substr(0, dot)) && findDottedClass(program, name.dotted)) {
      throw BadInput(fmt::format("{} is a class; add the name of a method", name.dotted));
    }
    return methodIn(program, classNamed(program, name.dotted.substr(0, dot)), name.dotted.substr(dot + 1),
                    name.descriptor);
  }
  if (mainClass.empty()) {
    throw BadInput(fmt::format(
        "the method '{0}' needs its class, as in pkg.Class.{0}, because there is no main class", typed));
  }
  return methodIn(program, classNamed(program, mainClass.view()), name.dotted, name.descriptor);
}

NamePattern::NamePattern(std::string_view typed) : text_(typed) {
  TypedName name(typed);
  glob_ = std::move(name.dotted);
  descriptor_ = std::move(name.descriptor);
}

bool NamePattern::matchesClass(Symbol className) const {
  return descriptor_.empty() && matchesGlob(glob_, displayName(className));
}

bool NamePattern::matches(const MemberRef& member) const {
  if (matchesClass(member.owner)) return true;
  const std::size_t dot = glob_.rfind('.');
  if (dot == std::string::npos || !fitsTypedDescriptor(member.descriptor, descriptor_)) return false;
  const std::string_view glob = glob_;
  return matchesGlob(glob.substr(dot + 1), fromModifiedUtf8(member.name.view())) &&
         matchesGlob(glob.substr(0, dot), displayName(member.owner));
}

bool NamePattern::matchesAnyOf(const Program& program) const {
  const auto isNamed = [&](const Member& member) { return matches(member.ref()); };
  return std::ranges::any_of(program.classes(), [&](const auto& entry) {
    return matchesClass(entry.first) || std::ranges::any_of(entry.second.fields, isNamed) ||
           std::ranges::any_of(entry.second.methods, isNamed);
  });
}

bool NamePatterns::matchesClass(Symbol className) const {
  return std::ranges::any_of(patterns_,
                             [&](const NamePattern& pattern) { return pattern.matchesClass(className); });
}

bool NamePatterns::matches(const MemberRef& member) const {
  return std::ranges::any_of(patterns_, [&](const NamePattern& pattern) { return pattern.matches(member); });
}

std::vector<std::string> NamePatterns::unmatched(const Program& program) const {
  std::vector<std::string> messages;
  for (const NamePattern& pattern : patterns_) {
    if (pattern.matchesAnyOf(program)) continue;
    std::vector<std::string> known;
    for (const auto& [name, type] : program.classes()) {
      known.push_back(displayName(name));
      for (const Field& field : type.fields) known.push_back(displayName(field.ref()));
      for (const Method& method : type.methods) known.push_back(displayName(method.ref()));
    }
    messages.push_back(fmt::format("{} matches nothing in the input{}", pattern.text(),
                                   didYouMean(TypedName(pattern.text()).dotted, known)));
  }
  return messages;
}

}  // namespace jopt
