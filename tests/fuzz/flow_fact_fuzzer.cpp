// Reads any bytes as an annotation, as a line of a flow-fact file and as a Java source.

#include <cstdint>
#include <string_view>

#include "support/error.h"
#include "wcet/facts/java_source.h"
#include "wcet/facts/syntax.h"

namespace jopt {
namespace {

bool isAcceptedBy(const auto& parse, std::string_view text) {
  try {
    parse(text);
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

}  // namespace
}  // namespace jopt

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  jopt::isAcceptedBy(jopt::parseAnnotation, text);
  jopt::isAcceptedBy(jopt::parseFactFileLine, text);
  const jopt::JavaSource source(text);
  source.parameterNames("m", source.lineCount());
  return 0;
}
