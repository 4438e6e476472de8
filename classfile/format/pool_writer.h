#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "classfile/format/bytes.h"
#include "classfile/format/pool_tag.h"
#include "classfile/model/class.h"

namespace jopt {

/// The constants that the ldc instructions of a class name, which take the first indices of its pool. The
/// most used come first, so that few need ldc_w.
class LdcConstants {
 public:
  explicit LdcConstants(const Class& type);

  const std::vector<Constant>& inOrder() const { return constants_; }
  unsigned indexOf(const Constant& constant) const { return indices_.at(constant); }

 private:
  struct Hash {
    std::size_t operator()(const Constant& constant) const { return hashOf(constant); }
  };

  std::vector<Constant> constants_;
  std::unordered_map<Constant, unsigned, Hash> indices_;
};

/// Builds a constant pool. Each function gives the index of an entry, which it adds if need be. Throws
/// DemandNotMet when the pool is full.
class PoolWriter {
 public:
  explicit PoolWriter(const LdcConstants& first);

  unsigned text(Symbol text);
  unsigned className(Symbol name);
  /// These two give 0 for an empty symbol.
  unsigned optionalText(Symbol value) { return value.empty() ? 0 : text(value); }
  unsigned optionalClassName(Symbol name) { return name.empty() ? 0 : className(name); }
  unsigned nameAndType(Symbol name, Symbol descriptor);
  unsigned member(const MemberRef& member);
  unsigned constant(const Constant& constant);
  unsigned callSite(const DynamicRef& callSite);

  /// Whether the name is part of some text in the pool.
  bool mentions(Symbol name) const;

  bool hasBootstrapMethods() const { return !bootstrapIndices_.empty(); }
  void writeBootstrapMethods(ByteWriter& out) const;
  void write(ByteWriter& out) const;

 private:
  unsigned add(const std::string& entry);
  std::string entryFor(const Constant& constant);
  std::string entryFor(PoolTag tag, const DynamicRef& dynamic);

  std::vector<std::string> entries_;  ///< Encoded. Entry 0, and the one after a long or double, are empty.
  std::unordered_map<std::string, unsigned> indices_;
  std::unordered_map<Symbol, unsigned> textIndices_;
  ByteWriter bootstrapMethods_;
  std::unordered_map<std::string, unsigned> bootstrapIndices_;
};

/// Collects the attributes of a class, a member or some code.
class AttributeTableWriter {
 public:
  explicit AttributeTableWriter(PoolWriter& pool) : pool_(pool) {}

  /// `writeContent` takes a ByteWriter.
  void add(std::string_view name, const auto& writeContent) {
    ByteWriter content;
    writeContent(content);
    ++count_;
    table_.u2(pool_.text(Symbol(name)));
    table_.u4(content.size());
    table_.append(content.bytes());
  }
  void add(const Attributes& passedOn);
  void write(ByteWriter& out) const;

 private:
  PoolWriter& pool_;
  ByteWriter table_;
  std::size_t count_ = 0;
};

}  // namespace jopt
