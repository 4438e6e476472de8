#pragma once

#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "tests/support/java.h"

namespace jopt::test {

using CommandWords = std::vector<std::string>;

inline CommandWords joined(CommandWords first, const CommandWords& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// The first value of a key in indented JSON.
inline std::string jsonValue(const std::string& json, const std::string& key) {
  const std::size_t found = json.find('"' + key + "\": ");
  if (found == std::string::npos) return "no " + key;
  const std::size_t start = found + key.size() + 4;
  return json.substr(start, json.find_first_of(",\n", start) - start);
}

inline void checkRefused(const Outcome& outcome, int status, const CommandWords& parts) {
  CHECK(outcome.status == status);
  for (const std::string& part : parts) CHECK_THAT(outcome.err, Catch::Contains(part));
}

}  // namespace jopt::test
