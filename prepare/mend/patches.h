#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "classfile/model/code_rewriter.h"
#include "classfile/model/program.h"

namespace jopt {

/// New code for methods of the inputs and of libraries alike, since both go into the image. The program stays
/// as it is until `applyTo`, so its analyses hold while the patches are collected.
class Patches {
 public:
  void replaceCode(const Method& method, CodeRewriter& rewriter);
  /// Adds an empty static method whose presence tells a later run something; see hasMark.
  void addMark(Symbol className, std::string mark);

  /// Returns whether there was any patch. Pointers to patched library classes are stale afterwards.
  bool applyTo(Program& program) &&;

 private:
  struct OfClass {
    std::map<MemberRef, std::shared_ptr<const Code>> code;
    std::vector<std::string> marks;

    void applyTo(Class& type) const;
  };

  std::map<Symbol, OfClass> classes_;
};

bool hasMark(const Class& type, std::string_view mark);

}  // namespace jopt
