#include "classfile/format/attribute_reader.h"

#include <fmt/core.h>

namespace jopt {
namespace {

constexpr unsigned maxAnnotationNesting = 255;

/// Copies the content of an attribute, following JVMS 4.7, and notes where it refers to the pool.
class AttributeCopier {
 public:
  AttributeCopier(const RawAttribute& raw, PoolReader& pool, const OffsetMover& moveOffset)
      : in_(raw.content), pool_(pool), moveOffset_(moveOffset), attribute_{raw.name} {}

  std::optional<Attribute> copy() && {
    if (!copyContent(attribute_.name.view())) return std::nullopt;
    in_.expectEnd();
    attribute_.content = out_.bytes();
    return std::move(attribute_);
  }

 private:
  bool copyContent(std::string_view name) {
    if (name == "Signature") {
      text();
    } else if (name == "Deprecated" || name == "Synthetic" || name == "SourceDebugExtension") {
      bytes(in_.rest().size());
    } else if (name == "RuntimeVisibleAnnotations" || name == "RuntimeInvisibleAnnotations") {
      annotations();
    } else if (name == "RuntimeVisibleParameterAnnotations" ||
               name == "RuntimeInvisibleParameterAnnotations") {
      for (unsigned count = u1(); count > 0; --count) annotations();
    } else if (name == "RuntimeVisibleTypeAnnotations" || name == "RuntimeInvisibleTypeAnnotations") {
      for (unsigned count = u2(); count > 0; --count) typeAnnotation();
    } else if (name == "AnnotationDefault") {
      elementValue(0);
    } else if (name == "MethodParameters") {
      for (unsigned count = u1(); count > 0; --count) parameter();
    } else {
      return false;
    }
    return true;
  }

  std::string_view bytes(std::size_t count) {
    const std::string_view copied = in_.take(count);
    out_.append(copied);
    return copied;
  }
  unsigned u1() { return ByteReader(bytes(1)).u1(); }
  unsigned u2() { return ByteReader(bytes(2)).u2(); }

  void refer(std::variant<Symbol, Constant> entry) {
    attribute_.references.push_back({static_cast<std::uint32_t>(out_.size()), std::move(entry)});
    out_.u2(0);
  }
  Symbol text() {
    const Symbol value = pool_.text(in_.u2());
    refer(value);
    return value;
  }
  void type() {
    const Symbol descriptor = text();
    if (!descriptor.empty()) attribute_.annotationTypes.push_back(descriptor);
  }

  void parameter() {
    const bool isNamed = ByteReader(in_.rest()).u2() != 0;
    if (isNamed) text();
    bytes(isNamed ? 2 : 4);
  }

  void annotations() {
    for (unsigned count = u2(); count > 0; --count) annotation(0);
  }

  void annotation(unsigned depth) {
    type();
    for (unsigned count = u2(); count > 0; --count) {
      text();
      elementValue(depth);
    }
  }

  void elementValue(unsigned depth) {
    if (depth > maxAnnotationNesting) {
      throw BadInput(fmt::format("annotations are nested more than {} deep", maxAnnotationNesting));
    }
    const auto tag = static_cast<char>(u1());
    if (std::string_view("BCDFIJSZ").find(tag) != std::string_view::npos)
      return refer(pool_.constant(in_.u2()));
    switch (tag) {
      case 'e': type(); [[fallthrough]];
      case 's': text(); break;
      case 'c': type(); break;
      case '@': annotation(depth + 1); break;
      case '[':
        for (unsigned count = u2(); count > 0; --count) elementValue(depth + 1);
        break;
      default: throw BadInput("an annotation has a value of unknown kind");
    }
  }

  void typeAnnotation() {
    typeAnnotationTarget(u1());
    bytes(2 * std::size_t{u1()});
    annotation(0);
  }

  /// The kinds are those of JVMS table 4.7.20-A to C.
  void typeAnnotationTarget(unsigned kind) {
    if (kind <= 0x01 || kind == 0x16) {
      bytes(1);
    } else if ((0x10 <= kind && kind <= 0x12) || kind == 0x17 || kind == 0x42) {
      bytes(2);
    } else if (kind == 0x40 || kind == 0x41) {
      for (unsigned count = u2(); count > 0; --count) variableRange();
    } else if (0x43 <= kind && kind <= 0x4B) {
      out_.u2(moved(in_.u2()));
      if (kind >= 0x47) bytes(1);
    } else if (kind < 0x13 || kind > 0x15) {
      throw BadInput("a type annotation has a target of unknown kind");
    }
  }

  void variableRange() {
    const unsigned begin = in_.u2();
    const unsigned end = begin + in_.u2();
    out_.u2(moved(begin));
    out_.u2(moved(end) - moved(begin));
    bytes(2);
  }

  unsigned moved(unsigned offset) const { return moveOffset_ ? moveOffset_(offset) : offset; }

  ByteReader in_;
  ByteWriter out_;
  PoolReader& pool_;
  const OffsetMover& moveOffset_;
  Attribute attribute_;
};

}  // namespace

std::optional<Attribute> readPassedOnAttribute(const RawAttribute& raw, PoolReader& pool,
                                               const OffsetMover& moveOffset) {
  return AttributeCopier(raw, pool, moveOffset).copy();
}

}  // namespace jopt
