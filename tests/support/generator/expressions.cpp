#include <algorithm>

#include "tests/support/generator/method_writer.h"

namespace jopt::test {

std::string MethodWriter::expand(std::string_view text) {
  return expandTemplate(text, [&](char letter) { return placeholder(letter); });
}

std::string MethodWriter::placeholder(char letter) {
  const auto deeper = [&](const auto& write) {
    ++depth_;
    std::string text = write();
    --depth_;
    return text;
  };
  switch (letter) {
    case 'I': return deeper([&] { return intExpression(); });
    case 'J': return deeper([&] { return longExpression(); });
    case 'D': return deeper([&] { return doubleExpression(); });
    case 'C': return deeper([&] { return condition(); });
    case 'N':
    case 'A': return deeper([&] { return reference(letter); });
    case 'O': return oneOf({"Main.op", "Main.op", "((Op) $N)"});
    case 'K': return intConstant();
    case 'k': return std::to_string(1 + dice_.below(7));
    case 'L':
      return oneOf({"0L", "1L", "(-1L)", "$kL", "10L", "(1L << 32)", "0xFFFFFFFFL", "(1L << 63)",
                    "(~(1L << 63))", "1000000007L", "0x123456789ABCDEFL", "((long) $K)"});
    case 'X':
      if (mayFault()) return oneOf({"$I % 10", "$I & 15", "8", "-1"});
      return oneOf({"0", "1", "$k", "$I & 7", "$I & 3", "$I >>> 29"});
    case 'Z':
      return mayFault() ? oneOf({"$I", "($I & 1)"})
                        : oneOf({"($I | 1)", "($K | 1)", "$k", "(1 << $k)", "(-$k)", "10", "1000", "65536",
                                 "(1 << 31)"});
    case 'Y':
      return mayFault() ? oneOf({"$J", "($J & 1)"})
                        : oneOf({"($J | 1)", "($L | 1)", "$kL", "(1L << $k)", "(-$kL)", "(1L << 32)"});
    case 'i':
      if (dice_.percent(55)) return dice_.among(variablesOf('I'));
      return oneOf({"Main.s", "Main.t", "$N.f", "$N.f", "$N.g", "$A[$X]", "$A[$X]"});
    case 'j':
      return dice_.percent(60) ? dice_.among(variablesOf('J'))
                               : oneOf({"Main.wide", "$N.h", "Main.longs[$X]"});
    case 'n': return dice_.among(variablesOf('N'));
    case 'a': return dice_.among(variablesOf('A'));
    case 'E': return leavingStatement();
    default: return block();
  }
}

std::string MethodWriter::intConstant() {
  if (dice_.percent(40)) return std::to_string(dice_.below(12));
  if (dice_.percent(25)) return '(' + std::to_string(static_cast<int>(dice_.below(4000)) - 1000) + ')';
  return oneOf({"(-1)",       "(-2)",       "16",         "31",         "32",         "33",
                "63",         "64",         "127",        "128",        "(-128)",     "255",
                "256",        "32767",      "32768",      "(-32768)",   "65535",      "65536",
                "0x40000000", "0x7FFFFFFF", "0x7FFFFFFE", "0x80000000", "0x80000001", "0x9E3779B9"});
}

std::string MethodWriter::intLeaf() {
  if (!counters_.empty() && dice_.percent(25)) return dice_.among(counters_);
  if (dice_.percent(50)) return dice_.among(variablesOf('I'));
  if (depth_ > 5 || dice_.percent(45)) return intConstant();
  if (isJvm() && dice_.percent(4)) return oneOf({"Lazy.value", "Lazy.one()", "Lazier.two()"});
  return oneOf({"$i", "$i", "$i", "Main.gain", "$N.id", "$N.getF()", "$A.length", "Main.table[$X]",
                "((int) Main.bytes[$X])", "((int) Main.chars[$X])", "((int) $N.tiny)", "((int) Main.half)"});
}

std::string MethodWriter::intExpression() {
  if (isLeaf()) return intLeaf();
  if (!recent_.empty() && dice_.percent(10)) return dice_.among(recent_);
  if (dice_.percent(14)) return call('I');
  if (isJvm() && dice_.percent(5))
    return oneOf({"((int) $D)", "((int) (float) $D)", "Double.hashCode($D)", "Main.descend($I & 3, $I)"});
  const unsigned costBefore = cost_;
  std::string text = oneOf({"($I + $I)",
                            "($I + $K)",
                            "($I - $I)",
                            "($K - $I)",
                            "($I * $I)",
                            "($I * $K)",
                            "($I * $k)",
                            "($I / $Z)",
                            "($I % $Z)",
                            "(($I & 1023) / $Z)",
                            "(($I >>> 16) % $Z)",
                            "($I & $I)",
                            "($I & $K)",
                            "($I | $I)",
                            "($I ^ $I)",
                            "($I << $I)",
                            "($I << $K)",
                            "($I >> $K)",
                            "($I >> $I)",
                            "($I >>> $K)",
                            "(-$I)",
                            "(~$I)",
                            "((int) (byte) $I)",
                            "((int) (short) $I)",
                            "((int) (char) $I)",
                            "((int) $J)",
                            "((int) ($J >> 32))",
                            "($C ? $I : $I)",
                            "($C ? $K : $K)",
                            "($C ? 1 : 0)",
                            "($i++)",
                            "(--$i)",
                            "($i = $I)",
                            "($i += $I)"});
  if (cost_ == costBefore && text.size() < 80) recent_.push_back(text);
  return text;
}

std::string MethodWriter::longExpression() {
  if (isLeaf()) return depth_ > 5 ? expand("$L") : oneOf({"$j", "$j", "$L", "((long) $i)"});
  if (dice_.percent(12)) return call('J');
  if (isJvm() && dice_.percent(4)) return expand("((long) $D)");
  return oneOf({"($J + $J)",        "($J - $J)", "($J * $J)",   "($J * $L)",      "((long) $I * $I)",
                "((long) $I + $I)", "($J / $Y)", "($J % $Y)",   "($J & $J)",      "($I & 0xFFFFFFFFL)",
                "($J | $J)",        "($J ^ $J)", "($J << $I)",  "($J << $K)",     "($J >> $K)",
                "($J >>> $K)",      "(-$J)",     "((long) $I)", "($C ? $J : $J)", "($j++)",
                "($j += $J)"});
}

std::string MethodWriter::doubleExpression() {
  if (isLeaf())
    return oneOf({"Main.real", "((double) $I)", "((double) $L)", "0.0", "(-0.0)", "1.0", "0.1", "1e300",
                  "(0.0 / 0.0)"});
  return oneOf({"($D + $D)", "($D - $D)", "($D * $D)", "($D / $D)", "($D % $D)", "(-$D)",
                "((double) (float) $D)", "((double) ((float) $D * (float) $J))", "(Main.real = $D)"});
}

std::string MethodWriter::condition() {
  if (isJvm() && dice_.percent(6))
    return oneOf({"($D < $D)", "(!($D >= $D))", "($D == $D)", "((float) $D > (float) $D)"});
  if (!isLeaf() && dice_.percent(35))
    return oneOf({"($C && $C)", "($C || $C)", "(!$C)", "($C ^ $C)", "($C & $C)"});
  return oneOf({"($I < $I)",
                "($I <= $I)",
                "($I > $K)",
                "($I >= $K)",
                "($I < $K)",
                "($I == $I)",
                "($I != $K)",
                "($I < 0)",
                "($I >= 0)",
                "(($I & $k) == 0)",
                "(($I & 1) != 0)",
                "($I % 2 == 0)",
                "($J < $J)",
                "($J >= $L)",
                "($J == $J)",
                "($N == $N)",
                "($A != $A)",
                "($N.next != null)",
                "($N instanceof Left)",
                "Main.flag"});
}

std::string MethodWriter::reference(char type) {
  if (depth_ > 4 || dice_.percent(60)) return dice_.among(variablesOf(type));
  if (type == 'A')
    return mayFault() ? oneOf({"($C ? (int[]) null : $A)", "(new int[$I % 12])"})
                      : oneOf({"Main.ints", "Main.moreInts", "$N.data", "($C ? $A : $A)"});
  // javac crashes on a member of a bare null that a constant condition picks.
  if (mayFault()) return oneOf({"($C ? (Node) null : $N)", "((Node) (Left) $N)", "((Node) Main.op)"});
  if (isInNode_ && dice_.percent(60)) return "this";
  return oneOf({"Main.first", "Main.second", "Main.nodes[$I & 3]", "$N.next", "($C ? $N : $N)"});
}

std::string MethodWriter::call(char result) {
  constexpr unsigned costLimit = 1500;
  std::vector<GeneratedCallee> affordable = callees_;
  std::erase_if(affordable, [&](const GeneratedCallee& callee) {
    return callee.result != result || cost_ + repetitions_ * callee.cost > costLimit;
  });
  if (affordable.empty()) return expand(result == 'V' ? "Main.mix($I)" : (result == 'I' ? "$K" : "$L"));
  GeneratedCallee callee = dice_.among(affordable);
  cost_ += repetitions_ * callee.cost;
  for (std::size_t at = callee.call.find("$I"); at != std::string::npos;
       at = callee.call.find("$I", at + 1)) {
    if (dice_.percent(35)) callee.call[at + 1] = 'K';
  }
  return expand(callee.call);
}

}  // namespace jopt::test
