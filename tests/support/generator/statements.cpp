#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "tests/support/generator/method_writer.h"

namespace jopt::test {

MethodWriter::MethodWriter(Dice& dice, Flavour flavour, const std::vector<GeneratedCallee>& callees,
                           bool isInNode)
    : dice_(dice), flavour_(flavour), callees_(callees), isInNode_(isInNode) {}

std::string MethodWriter::body(std::string_view parameters, char result, unsigned statements) {
  result_ = result;
  statementsLeft_ = statements;
  for (std::size_t position = 0; position < parameters.size(); ++position)
    variablesOf(parameters[position]).push_back(fmt::format("p{}", position));
  std::string text = "{\n";
  const auto declare = [&](char type, const char* javaType, const Templates& values) {
    if (!variablesOf(type).empty() && dice_.percent(statements > 2 ? 30 : 90)) return;
    const std::string name =
        fmt::format("{}{}", static_cast<char>(type - 'A' + 'a'), variablesOf(type).size());
    text += fmt::format("    {} {} = {};\n", javaType, name, oneOf(values));
    variablesOf(type).push_back(name);
  };
  declare('I', "int", {"$K", "Main.s", "Main.t"});
  declare('J', "long", {"$L", "Main.wide"});
  declare('N', "Node", {isInNode_ ? "this" : "Main.first", "Main.second"});
  declare('A', "int[]", {"Main.ints", "Main.moreInts"});
  for (unsigned more = statements / 4; more > 0; --more) declare('I', "int", {"$K", "$I"});
  while (statementsLeft_ > 0) text += "    " + statement() + '\n';
  return text + expand(result == 'V' ? "  }\n"
                                     : (result == 'I' ? "    return $I;\n  }\n" : "    return $J;\n  }\n"));
}

std::string MethodWriter::block() {
  const std::string indent(4 + 2 * nesting_, ' ');
  std::string text = "{\n";
  ++nesting_;
  for (unsigned count = 1 + dice_.below(3); count > 0; --count) text += indent + "  " + statement() + '\n';
  --nesting_;
  return text + indent + '}';
}

std::string MethodWriter::statement() {
  cost_ += repetitions_;
  if (statementsLeft_ > 0) --statementsLeft_;
  if (statementsLeft_ == 0 || nesting_ > 3 || dice_.percent(50)) return simpleStatement();
  if (isJvm() && dice_.percent(22)) return guardedStatement();
  if (counters_.size() < 2 && dice_.percent(40)) return loop();
  if (dice_.percent(22)) return switchStatement();
  return oneOf({"if ($C) $S", "if ($C) $S else $S", "if ($C) $E"});
}

std::string MethodWriter::simpleStatement() {
  if (dice_.percent(12)) return call('V') + ';';
  if (dice_.percent(5)) return exchanges();
  if (dice_.percent(12)) {
    return oneOf({"$n = $N;", "$a = $a;", "$a = Main.moreInts;", "$N.next = $n;", "$N.data = $a;",
                  "Main.moreInts = $a;", "Main.second = $n;", "Main.op = $n;", "$n = new Left($I);",
                  "Main.flag = $C;", "$i = new Pair($I, $I).spread();"});
  }
  return oneOf({"$i = $I;",
                "$i = $I;",
                "$i = $I;",
                "$i += $I;",
                "$i -= $K;",
                "$i ^= $I;",
                "$i *= $K;",
                "$i++;",
                "$i--;",
                "$i /= $Z;",
                "$i += $J;",
                "$j = $J;",
                "$j += $J;",
                "$j ^= $I;",
                "Main.mix($I);",
                "Main.mix($I);",
                "Main.mix($J);",
                "Main.bytes[$X] += $I;",
                "Main.chars[$X] = (char) $I;",
                "$N.tiny = (byte) $I;",
                "Main.half -= $I;",
                "$N.setF($I);"});
}

/// Two steps of a sorting network, in which the second may overwrite a store of the first, or read it.
std::string MethodWriter::exchanges() {
  return expand("{ int[] row = $a, twin = $a; int at = $X, low = row[0], mid = row[1], high = row[2]; ") +
         "if (low > mid) { row[0] = mid; row[1] = mid = low; } if (mid > high) { " +
         oneOf({"row[1] = high; row[2] = mid;", "row[1] = high; row[2] = mid;", "row[1] = twin[at];",
                "twin[at] = high; row[1] = mid;", "twin[1] = high;"}) +
         " } }";
}

std::string MethodWriter::leavingStatement() {
  if (mayFault()) return expand("throw new Failure($I);");
  if (!counters_.empty() && dice_.percent(75)) {
    const std::string keyword = oneOf({"break", "continue"});
    return fmt::format("{} over_{};", keyword, dice_.among(counters_));
  }
  return expand(result_ == 'V' ? "return;" : (result_ == 'I' ? "return $I;" : "return $J;"));
}

std::string MethodWriter::loop() {
  // `#` is the counter and `@` the loop's label. None runs more than eight times.
  const Templates forms{"@ for (int # = 0; # < $k; #++) $S",
                        "@ for (int # = 0; # < 8; #++) { $a[#] += $I; $S }",
                        "@ for (int # = $k; # > 0; #--) $S",
                        "@ for (int # = 7; # >= 0; # -= $k) { $i += $a[#] * $K; $S }",
                        "@ for (int # = -3; # <= $k; # += 2) $S",
                        "@ for (int # = 0; # != 6; # += 3) $S",
                        "@ for (int # = $k; # < 3; #++) $S",
                        "{ int # = 0; @ do $S while (++# < $k); }",
                        "@ for (int # = 0; # < $a.length && # < 8; #++) ~$S",
                        "@ for (int # = 0, #end = $I & 7; # < #end; #++) ~$S",
                        "@ for (int # = $I & 127; # != 0; # >>= 1) ~$S",
                        "@ for (int # = 0x7FFFFFFC; # > 0; # += $k) ~$S",
                        "@ for (int # : Main.table) ~$S",
                        "{ int # = 0; @ while (#++ < 5 && Main.s != $K) ~$S }"};
  const std::string counter = fmt::format("c{}", counters_.size());
  std::string form;
  for (const char letter : std::string_view(dice_.among(forms))) {
    if (letter == '#') {
      form += counter;
    } else if (letter == '@') {
      form += "over_" + counter + ':';
    } else {
      form += letter == '~' ? "// @WCA loop<=8\n    " : std::string(1, letter);
    }
  }
  // The counter is in scope only from the body on.
  const std::size_t bodyStart = std::min(form.find("$S"), form.find(") { $"));
  std::string text = expand(form.substr(0, bodyStart));
  const std::vector<std::string> recentOutside = recent_;
  counters_.push_back(counter);
  repetitions_ *= 8;
  text += expand(form.substr(bodyStart));
  repetitions_ /= 8;
  counters_.pop_back();
  recent_ = recentOutside;
  return text;
}

std::string MethodWriter::switchStatement() {
  std::string text =
      oneOf({"switch ($I & 7) {", "switch ($I % 5) {", "switch ($I) {", "switch ($I >> 29) {"});
  const int spacing = dice_.among<int>({1, 1, 1, 2, 100, 0x1FFFFFFF});
  std::set<int> keys;
  for (unsigned count = 1 + dice_.below(6); count > 0; --count)
    keys.insert((static_cast<int>(dice_.below(8)) - 3) * spacing);
  for (const int key : keys) {
    text += fmt::format(" case {}: {}", key,
                        oneOf({"", "$S", "$S break;", "$S break;", "$i = $K; break;", "$E"}));
  }
  return text + oneOf({" }", " default: $S }"});
}

std::string MethodWriter::guardedStatement() {
  if (dice_.percent(12)) return expand("synchronized ($N) $S");
  ++handlers_;
  const std::string guarded = expand("try $S");
  --handlers_;
  const std::string caught = fmt::format("e{}", nesting_);
  const auto handler = [&](const Templates& types) {
    const std::string type = oneOf(types);
    return fmt::format(" catch ({0} {1}) {{ Main.note({1}); {2} }}", type, caught, block());
  };
  const std::string first = handler({"ArithmeticException", "NullPointerException", "Failure",
                                     "ArrayIndexOutOfBoundsException | ClassCastException"});
  const std::string second = dice_.percent(70) ? handler({"RuntimeException"}) : "";
  return guarded + first + second + (dice_.percent(25) ? expand(" finally $S") : "");
}

}  // namespace jopt::test
