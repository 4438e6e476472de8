#pragma once

#include <optional>

#include "classfile/format/class_outline.h"
#include "classfile/format/code_writer.h"

namespace jopt {

/// Whether the method has the very instructions that it was read with.
bool keepsItsInstructions(const Class& owner, const Method& method, const Code& code);

/// Gives the methods of one class their stack maps. One that keeps its instructions also keeps the frames and
/// the type annotations of its compiler, which saw classes that may be missing here.
class AnnexSource {
 public:
  AnnexSource(const Program& program, const Class& owner) : program_(program), owner_(owner) {}

  CodeAnnexes annexesOf(const Method& method, const CodeLayout& layout);

 private:
  CodeAnnexes original(const Method& method, const CodeLayout& layout);
  StackMap computed(const Method& method, const Code& code) const;

  const Program& program_;
  const Class& owner_;
  std::optional<ClassOutline> outline_;
};

}  // namespace jopt
