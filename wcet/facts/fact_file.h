#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "support/diagnostics.h"
#include "wcet/facts/fact_attacher.h"

namespace jopt {

/// Attaches lines of flow-fact files. Together they override what the program had before.
class FactFileReader {
 public:
  /// `edit` gives write access to a class of the input or of a library.
  FactFileReader(Program& program, std::function<Class&(const Class&)> edit, Diagnostics& diagnostics)
      : program_(program), edit_(std::move(edit)), diagnostics_(diagnostics) {}

  /// Returns the lines whose facts it has attached. Throws BadInput, naming the line.
  std::vector<FactSource> attachFile(const std::filesystem::path& path);
  /// False if the line is about optimized code, which takes no facts. Throws BadInput, naming no place.
  bool attach(const WrittenFileLine& line, const FactSource& source);
  void finish();

 private:
  bool attachToMethod(const WrittenFact& fact, const WrittenFileLine& line, const FactSource& source);

  Program& program_;
  std::function<Class&(const Class&)> edit_;
  Diagnostics& diagnostics_;
  std::map<MemberRef, FactAttacher> attachers_;
  MemberFacts members_;
};

}  // namespace jopt
