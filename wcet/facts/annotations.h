#pragma once

#include <string>
#include <vector>

#include "classfile/model/program.h"
#include "wcet/facts/java_source.h"

namespace jopt {

struct AnnotationResults {
  MemberFacts members;
  std::vector<std::string> warnings;
};

/// Attaches to the methods of `owner` those annotations of its source that stand in them. `program` serves
/// to resolve names.
AnnotationResults attachAnnotations(const Program& program, const JavaSource& source, Class& owner);

}  // namespace jopt
