#pragma once

#include "analysis/usage.h"
#include "classfile/model/program.h"

// The steps of desugar.h, each in the file of its subject. Each rewrites one input class, may add classes
// beside it, and returns whether it changed anything. What it does not recognise stays, and is refused if it
// can run.
namespace jopt {

// lambdas.cpp
bool desugarLambdas(Program& program, Class& type);

// records.cpp
bool desugarRecordMethods(const Program& program, Class& type);

// concatenation.cpp
bool desugarConcatenation(Class& type, unsigned mostArgumentWords);

// pattern_switches.cpp
bool desugarPatternSwitches(Class& type);

// enums.cpp, and enum_switches.cpp
bool desugarEnumCalls(Program& program, Class& type);
/// Lets an enum be a Comparable, if the program compares any.
bool addEnumComparison(const Program& program, Class& type);
bool switchOnOrdinals(const Program& program, Class& type);
bool dropUnusedSwitchMaps(const Program& program, Class& type);

// arrays.cpp
bool desugarArrayCopies(const Program& program, Class& type);
bool desugarDimensions(Class& type);

// wide_copies.cpp
bool desugarWideCopies(const Program& program, Class& type);

// idioms.cpp
bool foldAssertionStatus(Class& type, bool areEnabled);
bool inlineNullChecks(Class& type);
bool desugarGetClass(const Program& program, Class& type, bool isClosed);
bool nameDeclaringClasses(const Program& program, Class& type);
bool addStaticMain(Program& program, Symbol mainClass);

// interfaces.cpp
bool moveInterfaceMethods(Program& program, Class& type);
bool addDefaultMethods(const Program& program, Class& type);
bool callMovedMethods(const Program& program, Class& type);

}  // namespace jopt
