#pragma once

#include <boost/container/small_vector.hpp>
#include <compare>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace jopt::symbolic {

/// An int or a long: a constant, or a node of some Terms. A float is its bits, a reference is a number with 0
/// for null, and a condition is 0 or 1.
struct Term {
  std::int64_t value = 0;
  std::uint32_t node = 0;  ///< 0 for a constant.
  bool isWide = false;

  /// An int wraps.
  static constexpr Term of(std::int64_t number, bool wide = false) {
    return {wide ? number : static_cast<std::int32_t>(number), 0, wide};
  }
  bool isConstant() const { return node == 0; }
  bool is(std::int64_t number) const { return node == 0 && value == number; }
  int bits() const { return isWide ? 64 : 32; }
  auto operator<=>(const Term&) const = default;
};

enum class Operation : std::uint8_t {
  Unknown,  ///< A function of the operands about which nothing is known. The tag tells which.
  Sum,      ///< A constant, and then pairs of a term and its constant factor.
  Product,
  Quotient,  ///< As in Java, and never by zero.
  Remainder,
  And,
  Or,
  Xor,
  ShiftLeft,  ///< The count is as wide as the value, and less than its bits.
  ShiftRight,
  UnsignedShiftRight,
  Resize,  ///< From int to long, or back.
  Equal,
  Less,
  Choice,  ///< The second operand if the first is 1, and else the third.
  Float,   ///< What the opcode in the tag does.
};

using Operands = boost::container::small_vector<Term, 3>;

struct Node {
  Operation operation;
  bool isWide = false;
  std::uint32_t tag = 0;
  Operands operands;
  bool operator==(const Node&) const = default;
};

/// The value of a node whose operands are constants.
Term evaluate(const Node& node);

/// Makes terms in a normal form, and each only once. So most terms that are equal are the same, and need no
/// solver: `x * 10` and `(x << 3) + x + x` are one Sum. A node comes after its operands.
class Terms {
 public:
  Term make(Node node);

  /// The operands are equally wide.
  Term binary(Operation operation, Term a, Term b) { return make({operation, a.isWide, 0, {a, b}}); }
  Term add(Term a, Term b, std::int64_t factorOfB = 1);
  Term scaled(Term a, std::int64_t factor) { return add(Term::of(0, a.isWide), a, factor); }
  Term equal(Term a, Term b) { return make({Operation::Equal, false, 0, {a, b}}); }
  Term less(Term a, Term b) { return make({Operation::Less, false, 0, {a, b}}); }
  Term negation(Term condition) { return binary(Operation::Xor, condition, Term::of(1)); }
  Term choice(Term condition, Term a, Term b) {
    return make({Operation::Choice, a.isWide, 0, {condition, a, b}});
  }

  const Node& operator[](Term term) const { return nodes_[term.node - 1]; }
  /// Null unless the term is a node with this operation.
  const Node* find(Term term, Operation operation) const {
    return !term.isConstant() && (*this)[term].operation == operation ? &(*this)[term] : nullptr;
  }
  /// Nodes are numbered from 1 to this.
  std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
  Term at(std::uint32_t node) const { return {0, node, nodes_[node - 1].isWide}; }

 private:
  // Each of these changes the node into its normal form, or gives a simpler term.
  std::optional<Term> normalise(Node& node);
  std::optional<Term> normaliseSum(Node& node) const;
  std::optional<Term> normaliseBits(Node& node);
  std::optional<Term> normaliseResize(const Node& node);
  std::optional<Term> normaliseEqual(Node& node);
  std::optional<Term> normaliseLess(const Node& node);
  std::optional<Term> normaliseChoice(const Node& node);
  std::optional<Term> comparedThroughChoice(const Node& node);

  std::deque<Node> nodes_;
  std::unordered_multimap<std::size_t, std::uint32_t> byHash_;
};

/// By node: whether it is one of the roots, or one of them is made of it.
std::vector<bool> nodesBelow(const Terms& terms, std::span<const Term> roots);

}  // namespace jopt::symbolic
