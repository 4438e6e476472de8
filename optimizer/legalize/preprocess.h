#pragma once

#include "classfile/class.h"

// What JOP's WCETPreprocess does. Each returns whether it changed the class.
namespace jopt {

/// Replaces each iinc by a load, a constant, an add and a store.
bool expandIncrements(Class& type);

/// Makes each synchronized method take its lock on entry and release it before each return, unless it does.
/// The flag stays, since the runtime releases the lock when it unwinds such a frame.
bool insertLocks(Class& type);

}  // namespace jopt
