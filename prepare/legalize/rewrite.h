#pragma once

#include <functional>
#include <optional>

#include "classfile/model/code_rewriter.h"
#include "classfile/model/program.h"

namespace jopt {

using Replacement = std::optional<CodeRewriter::Sequence>;

/// Lets `edit` change each method that has code, and says whether it did. `edit` may add methods to the
/// class.
bool rewriteMethods(Class& type, const std::function<void(const Method&, CodeRewriter&)>& edit);

/// Replaces each instruction of the class for which `replacementOf` gives something, and says whether there
/// was one. `replacementOf` may add methods to the class.
bool replaceInstructions(Class& type, const std::function<Replacement(const Instruction&)>& replacementOf);

/// Whether any instruction of the inputs is such.
bool anyInstruction(const Program& program, const std::function<bool(const Instruction&)>& isSuch);

/// Whether a call would find no code: the method is missing, or only the JDK's signature, and has no stated
/// cost.
bool lacksCode(const Program& program, const MemberRef& method);

/// The instructions all get `origin`. Their jumps lead `within` them.
std::shared_ptr<const Code> codeOf(const Method& method, CodeRewriter::Sequence body, Origin origin);

// What these add is synthetic.
/// A final class with the source file and the version of another.
Class& addSyntheticClass(Program& program, Symbol name, const Class& beside);
MemberRef addField(Class& type, std::string_view name, Symbol descriptor, std::initializer_list<Flag> flags);
MemberRef addMethod(Class& type, Symbol name, Symbol descriptor, std::initializer_list<Flag> flags,
                    CodeRewriter::Sequence body, Origin origin);

/// Adds a static method that the package can call, or finds the same one from before. Its name is `stem` and
/// a number.
MemberRef addSyntheticMethod(Class& type, std::string_view stem, Symbol descriptor,
                             CodeRewriter::Sequence body, Origin origin, Flag also = Flag::Static);

/// A private static method for some of the work of `source`, without code and not yet in the class. Its name
/// is that of `source` and a number.
Method declareHelper(const Class& owner, const Method& source, const std::vector<Symbol>& parameters,
                     Symbol result);

/// The descriptors of a method's parameters, with the receiver.
std::vector<Symbol> parametersOf(const Method& method);

}  // namespace jopt
