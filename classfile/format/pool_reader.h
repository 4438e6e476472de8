#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "classfile/format/bytes.h"
#include "classfile/format/pool_tag.h"
#include "classfile/model/constant.h"

namespace jopt {

struct RawAttribute {
  Symbol name;
  std::string_view content;
};

/// The constant pool of a class file. Entries are decoded when they are asked for, and one that is not of the
/// expected kind is BadInput.
class PoolReader {
 public:
  /// Reads past the pool. The bytes must outlive this object.
  explicit PoolReader(ByteReader& in);

  /// Takes the content of the BootstrapMethods attribute, which dynamic entries need.
  void setBootstrapMethods(std::string_view content);

  Symbol text(unsigned index);
  Symbol className(unsigned index);
  /// These two give an empty symbol for index 0.
  Symbol optionalText(unsigned index) { return index == 0 ? Symbol() : text(index); }
  Symbol optionalClassName(unsigned index) { return index == 0 ? Symbol() : className(index); }
  Symbol fieldDescriptor(unsigned index);
  Symbol methodDescriptor(unsigned index);
  Symbol memberName(unsigned index);

  /// A NameAndType entry, without an owner.
  MemberRef nameAndType(unsigned index);
  MemberRef field(unsigned index);
  MemberRef method(unsigned index);
  Constant constant(unsigned index);
  Shared<DynamicRef> callSite(unsigned index);

  /// Reads a table of attributes from `in`.
  std::vector<RawAttribute> attributes(ByteReader& in);

  /// See Class::poolClasses.
  std::vector<Symbol> classesNamed();
  /// Only the pool of a module descriptor has packages.
  std::vector<Symbol> packagesNamed();

 private:
  struct Entry {
    PoolTag tag = PoolTag::Unusable;
    std::string_view content;
    Symbol text;  ///< Of a Utf8 or Class entry, once it has been checked.
  };
  struct DynamicEntry {
    Shared<DynamicRef> value;
    std::size_t constantsInside;
    unsigned nesting;
  };

  PoolTag tagOf(unsigned index) const {
    return index < entries_.size() ? entries_[index].tag : PoolTag::Unusable;
  }
  ByteReader open(unsigned index, PoolTag tag, std::string_view kind) const;
  MemberRef member(ByteReader entry);
  MethodHandleConstant methodHandle(unsigned index);
  const DynamicEntry& dynamic(unsigned index, unsigned depth);

  std::vector<Entry> entries_;
  std::vector<std::string_view> bootstrapMethods_;
  std::map<unsigned, DynamicEntry> dynamics_;
  std::size_t constantsInDynamics_ = 0;
};

}  // namespace jopt
