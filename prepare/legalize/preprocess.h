#pragma once

#include "classfile/model/class.h"
#include "classfile/model/code_rewriter.h"

// What JOP needs of every method, most of which WCETPreprocess does too. Each returns whether it changed the
// class.
namespace jopt {

/// Replaces each iinc by a load, a constant, an add and a store.
bool expandIncrements(Class& type);

/// Makes each synchronized method take its lock on entry and release it before each return, unless it does.
/// The flag stays, since the runtime releases the lock when it unwinds such a frame.
bool insertLocks(Class& type);

/// Pops a value that lies under the result at a return, since JOP looks for the caller's frame there. ecj
/// leaves one in a lambda such as `v -> sum[0] += v`.
bool emptyStackAtReturns(Class& type);

/// Whether `code` starts as insertLocks makes it start, by which a later run knows not to add another lock.
bool takesItsLock(const Method& method, const Code& code);

/// For a rewritten body of a method that takes its lock: moves the lock back to the start, if only
/// instructions on locals and the stack have got ahead of it.
void moveLockToStart(const Method& method, const Code& code, CodeRewriter& rewriter);

}  // namespace jopt
