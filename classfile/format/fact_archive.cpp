#include "classfile/format/fact_archive.h"

namespace jopt {
namespace {

constexpr unsigned maxInliningDepth = 1000;
constexpr unsigned moreDigitsFollow = 0x80;

}  // namespace

void FactWriter::writeNumber(std::uint64_t number) {
  for (; number >= moreDigitsFollow; number >>= 7) out_.u1(number | moreDigitsFollow);
  out_.u1(number);
}

void FactWriter::write(const std::string& text) {
  writeNumber(text.size());
  out_.append(text);
}

void FactWriter::write(Symbol symbol) {
  const auto [known, isNew] = symbols_.try_emplace(symbol, symbols_.size());
  writeNumber(known->second);
  if (isNew) write(symbol.str());
}

void FactWriter::write(Origin origin) {
  const auto [known, isNew] = origins_.try_emplace(origin, origins_.size());
  writeNumber(known->second);
  if (!isNew) return;
  const auto [factor, lastPass, ahead] = origin.unrolling();
  (*this)(origin.method(), origin.file(), origin.line(), factor);
  if (factor != 1) (*this)(lastPass, ahead);
  write(origin.caller());
}

std::uint64_t FactReader::readNumber() {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const std::uint64_t digit = in_.u1();
    number |= digit % moreDigitsFollow << shift;
    if (digit < moreDigitsFollow) return number;
  }
  throw BadInput("a number is too long");
}

void FactReader::read(std::string& text) {
  text = in_.take(readNumber());
}

void FactReader::read(Symbol& symbol) {
  const std::uint64_t number = readNumber();
  if (number > symbols_.size()) throw BadInput("a name is not defined");
  if (number == symbols_.size()) symbols_.emplace_back(in_.take(readNumber()));
  symbol = symbols_[number];
}

void FactReader::read(FlowFacts& facts) {
  if (version_ > 1) return archiveMembers(*this, facts);
  readFirstVersionOfBounds(facts.bounds);
  (*this)(facts.reads, facts.recursion, facts.defects);
}

/// Four lists: loops with a number, loops with a formula, counts of statements, and exclusive groups.
void FactReader::readFirstVersionOfBounds(std::vector<FlowBound>& bounds) {
  using enum FlowBound::Counted;
  const auto readList = [&](const FlowBound& blank, const auto& readOne) {
    for (std::uint64_t count = readNumber(); count > 0; --count) readOne(bounds.emplace_back(blank));
  };
  readList({BackEdges, {0}}, [&](FlowBound& fact) {
    (*this)(fact.places[0], fact.scope);
    fact.limit = constantFormula(readNumber());
    read(fact.source);
  });
  for (const FlowBound::Counted counted : {BackEdges, Arrivals}) {
    readList({counted, {0}},
             [&](FlowBound& fact) { (*this)(fact.places[0], fact.scope, fact.limit, fact.source); });
  }
  readList({.counted = Arrivals, .perIteration = true, .limit = constantFormula(1)},
           [&](FlowBound& fact) { (*this)(fact.places, fact.scope, fact.source); });
}

FactReader::KnownOrigin FactReader::readOrigin(unsigned depth) {
  const std::uint64_t number = readNumber();
  if (number > origins_.size()) throw BadInput("an origin is not defined");
  if (number == origins_.size() && depth <= maxInliningDepth) {
    origins_.emplace_back();
    MemberRef method;
    Symbol file;
    std::uint32_t line = 0;
    (*this)(method, file, line);
    Unrolling unrolling;
    if (version_ > 1) read(unrolling.factor);
    if (unrolling.factor == 0) throw BadInput("a loop is unrolled no times");
    if (unrolling.factor != 1) (*this)(unrolling.lastPass, unrolling.ahead);
    const KnownOrigin caller = readOrigin(depth + 1);
    origins_[number] = {Origin(method, file, line, caller.origin).with(unrolling), caller.depth + 1};
  }
  if (depth > maxInliningDepth || origins_[number].depth > maxInliningDepth)
    throw BadInput("code is inlined too deeply");
  return origins_[number];
}

}  // namespace jopt
