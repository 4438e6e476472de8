#pragma once

#include "classfile/model/program.h"

// JOP encodes a call from the flags of its callee, and has a small library. Each function returns whether it
// changed anything.
namespace jopt {

/// Calls the class's own private methods with invokespecial, as javac did before version 11.
bool bindOwnPrivateCalls(Class& type);

/// Sends a call of another class's private method through a static accessor if the two are nestmates.
/// Otherwise the call was compiled against the JDK, where the method is public, and goes to a public
/// overload.
bool redirectForeignPrivateCalls(Program& program, Class& type);

}  // namespace jopt
