#pragma once

#include "analysis/values/context/context_values.h"
#include "tests/support/firmware.h"
#include "tests/support/programs.h"

namespace jopt::test {

/// A closed program, with the methods whose names start with `e` as its entries.
struct AnalysedProgram {
  AnalysedProgram(const JavaSources& sources, std::string_view mainClass, std::string_view target = "jop")
      : program(programOf(sources, target == "jvm")),
        calls(program, shippedTarget(target).semantics(), usageFrom(mainClass)),
        effects(calls),
        values(calls, effects) {}

  Usage usageFrom(std::string_view mainClass) const {
    Usage usage = startingAt(mainClass);
    for (const Method& method : program.findClass(usage.mainClass)->methods) {
      if (method.name.view().starts_with('e')) usage.entries.push_back(method.ref());
    }
    return usage;
  }

  ContextValues contextsOf(const Method& entry) const { return {values, entry}; }

  Program program;
  CallGraph calls;
  Effects effects;
  ProgramValues values;
};

}  // namespace jopt::test
