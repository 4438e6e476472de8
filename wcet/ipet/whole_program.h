#pragma once

#include <map>
#include <string>
#include <vector>

#include "wcet/ipet/ipet.h"

namespace jopt {

/// One linear program for an entry, with duals that prove its optimum.
class Certificate {
 public:
  LinearProgram program;  ///< Its costs are integers.
  std::vector<Rational> duals;
  std::vector<std::string> variableMeanings;
  std::vector<std::string> rowMeanings;
  std::map<std::string, std::string> codeHashes;  ///< By the full name of each method that is in it.
};

/// Joins the subproblems. Each is called as often as the variables of its callers say, and the dual of that
/// row is its optimum.
Certificate certify(const Ipet& ipet);

}  // namespace jopt
