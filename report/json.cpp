#include "report/json.h"

namespace jopt {

Json newDocument() {
  return {{"format", 1}};
}

std::string toText(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace jopt
