#pragma once

#include <functional>
#include <optional>

#include "classfile/model/class.h"
#include "classfile/model/code_rewriter.h"

namespace jopt {

using Replacement = std::optional<CodeRewriter::Sequence>;

/// Replaces each instruction of the class for which `replacementOf` gives something, and says whether there
/// was one. `replacementOf` may add methods to the class.
bool replaceInstructions(Class& type, const std::function<Replacement(const Instruction&)>& replacementOf);

/// Adds a static method that the package can call, or finds the same one from before. Its name is `stem` and
/// a number, and its instructions get `origin`.
MemberRef addSyntheticMethod(Class& type, std::string_view stem, Symbol descriptor,
                             CodeRewriter::Sequence body, Origin origin);

/// A private static method for some of the work of `source`, without code and not yet in the class. Its name
/// is that of `source` and a number.
Method declareHelper(const Class& owner, const Method& source, const std::vector<Symbol>& parameters,
                     Symbol result);

/// The descriptors of a method's parameters, with the receiver.
std::vector<Symbol> parametersOf(const Method& method);

/// The instruction that returns a value of the type, or nothing for Void.
Instruction returnInstruction(Type type);

}  // namespace jopt
