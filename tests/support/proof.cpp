#include "tests/support/proof.h"

#include <bit>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <utility>

namespace jopt::test {
namespace {

std::string verdictBy(z3::solver& solver, const z3::expr& claim) {
  solver.set("rlimit", 20'000'000U);
  solver.set("ctrl_c", false);
  solver.push();
  solver.add(!claim);
  const z3::check_result result = solver.check();
  std::string verdict = result == z3::unsat ? "proved" : "unknown";
  if (result == z3::sat)
    verdict = "refuted by " + std::string(Z3_model_to_string(solver.ctx(), solver.get_model()));
  solver.pop();
  return verdict;
}

unsigned widthOf(const z3::expr& vector) {
  return vector.get_sort().bv_size();
}

z3::expr twoToThe(unsigned exponent) {
  return exponent == 64 ? proofContext().int_val("18446744073709551616")
                        : proofContext().int_val(std::uint64_t{1} << exponent);
}

/// A vector of n bits becomes an integer that is equal to it modulo 2^n. So sums and products wrap only
/// where something reads them as signed or unsigned, and only if Z3 cannot show that they fit.
class IntegerProof {
 public:
  /// Z3's simplex solver settles in milliseconds what its default one gives up on.
  IntegerProof() { solver_.set("arith.solver", 2U); }

  void assume(const z3::expr& premise) { solver_.add(translated(premise)); }
  std::string verdict(const z3::expr& claim) { return verdictBy(solver_, translated(claim)); }

 private:
  struct Split {
    z3::expr whole;  ///< Held so that Z3 does not give its id to another.
    z3::expr high;
    z3::expr low;
  };

  z3::expr fresh() { return proofContext().int_const(("#" + std::to_string(variables_++)).c_str()); }

  /// Into the lowest bits and the rest.
  Split split(const z3::expr& number, unsigned bits) {
    const auto [entry, isNew] = splits_.try_emplace({number.id(), bits}, Split{number, fresh(), fresh()});
    const auto& [whole, high, low] = entry->second;
    if (isNew) solver_.add(whole == high * twoToThe(bits) + low && 0 <= low && low < twoToThe(bits));
    return entry->second;
  }

  /// The vector's value among the 2^n integers from `least` on.
  z3::expr valueFrom(const z3::expr& least, const z3::expr& vector) {
    z3::expr number = translated(vector);
    const z3::expr size = twoToThe(widthOf(vector));
    const auto isAtLeast = [&](const z3::expr& bound) {
      return verdictBy(solver_, bound <= number && number < least + size) == "proved";
    };
    if (isAtLeast(least)) return number;
    if (isAtLeast(least - size)) return z3::ite(number < least, number + size, number);
    return least + split(number - least, widthOf(vector)).low;
  }
  z3::expr asUnsigned(const z3::expr& vector) { return valueFrom(proofContext().int_val(0), vector); }
  z3::expr asSigned(const z3::expr& vector) { return valueFrom(-twoToThe(widthOf(vector) - 1), vector); }

  /// The signed quotient or remainder. The quotient by zero is any number.
  z3::expr divided(const z3::expr& division) {
    const z3::expr a = asSigned(division.arg(0));
    const z3::expr b = asSigned(division.arg(1));
    const z3::expr quotient = fresh();
    const z3::expr rest = a - quotient * b;
    const z3::expr size = z3::ite(a >= 0, rest, -rest);
    solver_.add(0 <= size && size <= z3::ite(a >= 0, a, -a) && (b == 0 || size < b || size < -b));
    return division.decl().decl_kind() == Z3_OP_BSDIV ? quotient : rest;
  }

  /// As two inequalities, which Z3 takes up before it searches among the integers.
  z3::expr equal(const z3::expr& a, const z3::expr& b) {
    if ((translated(a) - translated(b) == 0).simplify().is_true()) return proofContext().bool_val(true);
    const z3::expr difference = asSigned(a) - asSigned(b);
    return difference <= 0 && difference >= 0;
  }

  z3::expr translated(const z3::expr& formula) {
    if (!translations_.contains(formula.id())) translations_.emplace(formula.id(), translate(formula));
    return translations_.at(formula.id());
  }

  z3::expr translate(const z3::expr& formula) {
    const auto operand = [&](unsigned i) { return translated(formula.arg(i)); };
    const auto signedOperand = [&](unsigned i) { return asSigned(formula.arg(i)); };
    const auto constant = [&] { return formula.arg(1).simplify().get_numeral_uint64(); };
    // The parts of a constant stay constants, so that products with them are linear.
    if (formula.simplify().is_numeral()) return z3::bv2int(formula, true).simplify();
    switch (formula.decl().decl_kind()) {
      case Z3_OP_UNINTERPRETED: {
        const z3::expr variable = proofContext().int_const(formula.decl().name().str().c_str());
        const z3::expr half = twoToThe(widthOf(formula) - 1);
        solver_.add(-half <= variable && variable < half);
        return variable;
      }
      case Z3_OP_BADD: return operand(0) + operand(1);
      case Z3_OP_BSUB: return operand(0) - operand(1);
      case Z3_OP_BMUL: return operand(0) * operand(1);
      case Z3_OP_BNEG: return -operand(0);
      case Z3_OP_BSDIV:
      case Z3_OP_BSREM: return divided(formula);
      case Z3_OP_BSHL: return operand(0) * twoToThe(constant());
      case Z3_OP_BASHR: return split(signedOperand(0), constant()).high;
      case Z3_OP_BLSHR:
        // Z3 decides on a sign at once, but may search long for the last bit of a number.
        if (constant() == widthOf(formula) - 1)
          return z3::ite(signedOperand(0) < 0, twoToThe(0), proofContext().int_val(0));
        return split(asUnsigned(formula.arg(0)), constant()).high;
      case Z3_OP_BAND:
        if (!std::has_single_bit(constant() + 1)) break;
        return split(operand(0), std::countr_one(constant())).low;
      case Z3_OP_SIGN_EXT: return signedOperand(0);
      case Z3_OP_SLEQ: return signedOperand(0) <= signedOperand(1);
      case Z3_OP_EQ: return equal(formula.arg(0), formula.arg(1));
      case Z3_OP_FALSE: return formula;
      case Z3_OP_NOT: return !operand(0);
      case Z3_OP_AND: return operand(0) && operand(1);
      default: break;
    }
    throw std::invalid_argument("no translation to integers: " + formula.to_string());
  }

  z3::solver solver_{proofContext(), z3::solver::simple()};
  std::map<unsigned, z3::expr> translations_;
  std::map<std::pair<unsigned, unsigned>, Split> splits_;
  unsigned variables_ = 0;
};

}  // namespace

z3::context& proofContext() {
  static z3::context context;
  return context;
}

std::string verdictOn(const z3::expr& premise, const z3::expr& claim) {
  z3::context& context = proofContext();
  z3::solver solver =
      (z3::tactic(context, "simplify") & z3::tactic(context, "bit-blast") & z3::tactic(context, "sat"))
          .mk_solver();
  solver.add(premise);
  return verdictBy(solver, claim);
}

std::string arithmeticVerdictOn(const z3::expr& premise, const z3::expr& claim) {
  IntegerProof proof;
  proof.assume(premise);
  return proof.verdict(claim);
}

}  // namespace jopt::test
