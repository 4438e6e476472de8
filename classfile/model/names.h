#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "classfile/model/program.h"

namespace jopt {

/// The class that a user means by `a.b.C`, `a/b/C` or `a.b.Outer.Inner`. Throws BadInput with the nearest
/// name.
const Class& classNamed(const Program& program, std::string_view typed);

/// The method that a user means by `a.b.C.name`, `a/b/C#name`, `a.b.C.name(I)V`, or by a bare name in
/// `mainClass`. Throws BadInput with the nearest name, or with the overloads to choose from.
const Method& methodNamed(const Program& program, std::string_view typed, Symbol mainClass = {});

/// `a.B` is a class with all its members, `a.B.f` and `a.B.m(I)V` are members, `a.b.*` is a package, and
/// `a.b.**` takes in its subpackages. `*` also stands for a part of a name, as in `a.B.get*`.
class NamePattern {
 public:
  explicit NamePattern(std::string_view typed);

  const std::string& text() const { return text_; }
  /// Whether it names the class as a whole.
  bool matchesClass(Symbol className) const;
  /// Whether it names the member or its class.
  bool matches(const MemberRef& member) const;
  /// Whether it names anything among the input classes. If not, it is probably misspelt.
  bool matchesAnyOf(const Program& program) const;

 private:
  std::string text_;
  std::string glob_;
  std::string descriptor_;
};

/// The patterns of one repeatable option.
class NamePatterns {
 public:
  NamePatterns() = default;
  explicit NamePatterns(const std::vector<std::string>& typed) : patterns_(typed.begin(), typed.end()) {}

  bool empty() const { return patterns_.empty(); }
  bool matchesClass(Symbol className) const;
  bool matches(const MemberRef& member) const;
  /// For each pattern that names nothing in the input, a message with the nearest name.
  std::vector<std::string> unmatched(const Program& program) const;

 private:
  std::vector<NamePattern> patterns_;
};

}  // namespace jopt
