#pragma once

#include <cstdint>
#include <string>

#include "classfile/model/program.h"

namespace jopt {

/// Whether the class is as it was read, and its file names no class that has been removed.
bool isUnchanged(const Program& program, const Class& type);

/// Encodes the class with a new constant pool and with jopt's attribute, which also takes `memberFacts`.
std::string encodeClass(const Program& program, const Class& type, const MemberFacts& memberFacts = {});

/// The summed `code_length` in what encodeClass gives.
std::uint64_t encodedCodeSize(const Class& type);

}  // namespace jopt
