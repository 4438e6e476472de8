// Reads any bytes as a class. What is accepted must survive writing: read again, it
// still verifies.

#include <cstdint>

#include "classfile/format/class_reader.h"
#include "classfile/format/class_writer.h"
#include "classfile/jar/jdk.h"
#include "classfile/jar/libraries.h"
#include "classfile/model/hierarchy_check.h"
#include "classfile/model/listing.h"
#include "classfile/verify/verifier.h"
#include "support/error.h"

namespace jopt {
namespace {

Program checkedProgramOf(std::string bytes) {
  static const auto libraries = [] {
    const auto jdk = std::make_shared<Libraries>();
    jdk->add(findJdkHome().value(), false);
    return jdk;
  }();
  const Class type = readInputClass(std::move(bytes), "input");
  Program program({{type.name, type}}, {libraries});
  checkHierarchy(program);
  verifyInput(program);
  return program;
}

void fuzzClass(std::string bytes) {
  std::string written;
  std::size_t methods = 0;
  try {
    const Program program = checkedProgramOf(std::move(bytes));
    Class type = program.classes().begin()->second;
    methods = type.methods.size();
    for (const Method& method : type.methods) listingOf(method);
    // With its file the class keeps its stack maps, and without it gets new ones.
    encodeClass(program, type);
    type.file = nullptr;
    written = encodeClass(program, type);
  } catch (const Error& error) {
    if (error.status() == ExitStatus::InternalFault) throw;
    return;
  }
  ensure(checkedProgramOf(written).classes().begin()->second.methods.size() == methods,
         "writing keeps all methods");
}

}  // namespace
}  // namespace jopt

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  jopt::fuzzClass({data, data + size});
  return 0;
}
