#include "symbolic/terms/solver.h"

#include <z3++.h>

#include <algorithm>
#include <utility>

namespace jopt::symbolic {
namespace {

/// Terms as Z3's bit vectors.
class Translation {
 public:
  Translation(z3::context& context, const Terms& terms, const std::vector<bool>& isNeeded)
      : context_(context), expressions_(isNeeded.size(), z3::expr(context)) {
    for (std::uint32_t node = 1; node < isNeeded.size(); ++node) {
      if (isNeeded[node]) expressions_[node] = translate(terms[terms.at(node)]);
    }
  }

  z3::expr operator()(Term term) const {
    return term.isConstant() ? context_.bv_val(term.value, term.bits()) : expressions_[term.node];
  }

 private:
  z3::expr function(const Node& node) const {
    z3::sort_vector domain(context_);
    z3::expr_vector arguments(context_);
    for (const Term operand : node.operands) {
      domain.push_back(context_.bv_sort(operand.bits()));
      arguments.push_back((*this)(operand));
    }
    const int name = static_cast<int>(2 * node.tag + (node.operation == Operation::Float ? 1 : 0));
    return context_.function(context_.int_symbol(name), domain,
                             context_.bv_sort(node.isWide ? 64 : 32))(arguments);
  }

  z3::expr sum(const Operands& operands) const {
    z3::expr total = (*this)(operands[0]);
    for (std::size_t i = 1; i < operands.size(); i += 2)
      total = total + (*this)(operands[i + 1]) * (*this)(operands[i]);
    return total;
  }

  z3::expr translate(const Node& node) const {
    using enum Operation;
    if (node.operation == Unknown || node.operation == Float) return function(node);
    const z3::expr a = (*this)(node.operands.front());
    const z3::expr b = (*this)(node.operands.back());
    const auto number = [&](const z3::expr& truth) {
      return z3::ite(truth, (*this)(Term::of(1)), (*this)(Term::of(0)));
    };
    switch (node.operation) {
      case Sum: return sum(node.operands);
      case Product: return a * b;
      case Quotient: return a / b;
      case Remainder: return z3::srem(a, b);
      case And: return a & b;
      case Or: return a | b;
      case Xor: return a ^ b;
      case ShiftLeft: return z3::shl(a, b);
      case ShiftRight: return z3::ashr(a, b);
      case UnsignedShiftRight: return z3::lshr(a, b);
      case Resize: return node.isWide ? z3::sext(a, 32) : a.extract(31, 0);
      case Equal: return number(a == b);
      case Less: return number(a < b);
      default: return z3::ite(a != 0, (*this)(node.operands[1]), b);
    }
  }

  z3::context& context_;
  std::vector<z3::expr> expressions_;
};

/// Z3 counts little of the work of turning a formula into gates, which is most of it for easy questions.
std::int64_t workOfTakingIn(const Terms& terms, const std::vector<bool>& isNeeded) {
  constexpr std::int64_t ofStart = 2000;
  constexpr std::int64_t ofAdder = 100;
  std::int64_t work = ofStart;
  for (std::uint32_t id = 1; id < isNeeded.size(); ++id) {
    if (!isNeeded[id]) continue;
    const Node& node = terms[terms.at(id)];
    const bool isQuadratic = node.operation >= Operation::Product && node.operation <= Operation::Remainder;
    const std::int64_t adders = isQuadratic ? 4 * terms.at(id).bits() : (std::ssize(node.operands) + 2) / 2;
    work += ofAdder * adders * (node.isWide ? 2 : 1);
  }
  return work;
}

std::uint64_t workDoneBy(const z3::solver& solver) {
  const z3::stats counts = solver.statistics();
  for (unsigned i = 0; i < counts.size(); ++i) {
    if (counts.key(i) == "rlimit count")
      return counts.is_uint(i) ? counts.uint_value(i) : static_cast<std::uint64_t>(counts.double_value(i));
  }
  return 0;
}

}  // namespace

Solver::Solver(std::int64_t work, unsigned workForQuestion)
    : work_(work), workForQuestion_(workForQuestion) {}
Solver::~Solver() = default;

Solver::Answer Solver::solve(Terms& terms, std::span<const Term> conditions, Model& model) {
  if (std::optional<Model> guessed = guessModel(terms, conditions)) {
    model = std::move(*guessed);
    return Answer::Possible;
  }
  if (work_ <= 0) return Answer::TooHard;
  const std::vector<bool> isNeeded = nodesBelow(terms, conditions);
  const std::int64_t intake = workOfTakingIn(terms, isNeeded);
  if (intake > workForQuestion_) return Answer::TooHard;
  if (!context_) context_ = std::make_unique<z3::context>();
  const Translation translated(*context_, terms, isNeeded);
  z3::solver solver(*context_, z3::solver::simple());
  z3::params limits(*context_);
  limits.set("rlimit", workForQuestion_);
  limits.set("ctrl_c", false);
  solver.set(limits);
  for (const Term condition : conditions) solver.add(translated(condition) != 0);
  const z3::check_result result = solver.check();
  const std::uint64_t earlier = std::exchange(workOfContext_, workDoneBy(solver));
  work_ -= intake + static_cast<std::int64_t>(workOfContext_ - earlier);
  if (result != z3::sat) return result == z3::unsat ? Answer::Impossible : Answer::TooHard;

  const z3::model found = solver.get_model();
  const auto valueOf = [&](Term term) {
    const std::uint64_t bits = found.eval(translated(term), true).get_numeral_uint64();
    return Term::of(static_cast<std::int64_t>(bits), term.isWide).value;
  };
  for (std::uint32_t id = 1; id < isNeeded.size(); ++id) {
    const Node* unknown = isNeeded[id] ? terms.find(terms.at(id), Operation::Unknown) : nullptr;
    if (unknown == nullptr) continue;
    std::vector<std::int64_t> arguments(unknown->operands.size());
    std::ranges::transform(unknown->operands, arguments.begin(), valueOf);
    model[{unknown->tag, std::move(arguments)}] = valueOf(terms.at(id));
  }
  return Answer::Possible;
}

}  // namespace jopt::symbolic
