#include "classfile/format/pool_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

constexpr unsigned maxDynamicNesting = 64;
constexpr std::size_t maxConstantsInDynamics = 1 << 20;

void checkDynamicNesting(unsigned depth) {
  if (depth <= maxDynamicNesting) return;
  throw BadInput(fmt::format("dynamic constants are cyclic, or nested more than {} deep", maxDynamicNesting));
}

std::size_t poolEntrySize(PoolTag tag, ByteReader& in) {
  using enum PoolTag;
  switch (tag) {
    case Utf8: return in.u2();
    case Class:
    case String:
    case MethodType:
    case Module:
    case Package: return 2;
    case MethodHandle: return 3;
    case Integer:
    case Float:
    case Field:
    case Method:
    case InterfaceMethod:
    case NameAndType:
    case Dynamic:
    case InvokeDynamic: return 4;
    case Long:
    case Double: return 8;
    default:
      throw BadInput(fmt::format("the constant pool has an entry of unknown kind {}", static_cast<int>(tag)));
  }
}

bool isModifiedUtf8(std::string_view text) {
  unsigned pending = 0;
  for (const char letter : text) {
    const auto byte = static_cast<std::uint8_t>(letter);
    const bool continues = (byte & 0xC0) == 0x80;
    if (byte == 0 || byte >= 0xF0 || continues != (pending > 0)) return false;
    if (continues) {
      --pending;
    } else if (byte >= 0xC0) {
      pending = byte >= 0xE0 ? 2 : 1;
    }
  }
  return pending == 0;
}

bool isMethodDescriptor(Symbol descriptor) {
  return descriptor.view().starts_with('(');
}

}  // namespace

PoolReader::PoolReader(ByteReader& in) : entries_(in.u2()) {
  for (std::size_t index = 1; index < entries_.size(); ++index) {
    const auto tag = static_cast<PoolTag>(in.u1());
    entries_[index] = {tag, in.take(poolEntrySize(tag, in))};
    if (tag == PoolTag::Long || tag == PoolTag::Double) ++index;
  }
}

void PoolReader::setBootstrapMethods(std::string_view content) {
  ByteReader in(content);
  bootstrapMethods_.resize(in.u2());
  for (std::string_view& method : bootstrapMethods_) {
    method = in.rest();
    in.u2();
    in.take(2 * std::size_t{in.u2()});
  }
  in.expectEnd();
}

ByteReader PoolReader::open(unsigned index, PoolTag tag, std::string_view kind) const {
  if (tagOf(index) != tag)
    throw BadInput(fmt::format("entry {} of the constant pool is not {}", index, kind));
  return ByteReader(entries_[index].content);
}

Symbol PoolReader::text(unsigned index) {
  const std::string_view bytes = open(index, PoolTag::Utf8, "text").rest();
  Symbol& known = entries_[index].text;
  if (!known.empty()) return known;
  if (!isModifiedUtf8(bytes))
    throw BadInput(fmt::format("entry {} of the constant pool is not UTF-8", index));
  return known = Symbol(bytes);
}

Symbol PoolReader::className(unsigned index) {
  ByteReader entry = open(index, PoolTag::Class, "a class");
  Symbol& known = entries_[index].text;
  if (!known.empty()) return known;
  const Symbol name = text(entry.u2());
  if (!isValidClassName(name.view())) throw BadInput(fmt::format("'{}' is not a class name", name.view()));
  return known = name;
}

Symbol PoolReader::fieldDescriptor(unsigned index) {
  const Symbol descriptor = text(index);
  if (isValidFieldDescriptor(descriptor.view())) return descriptor;
  throw BadInput(fmt::format("'{}' is not a field descriptor", descriptor.view()));
}

Symbol PoolReader::methodDescriptor(unsigned index) {
  const Symbol descriptor = text(index);
  if (signatureOf(descriptor).parameterWords <= UINT8_MAX) return descriptor;
  throw BadInput("a method descriptor has more than 255 words of parameters");
}

Symbol PoolReader::memberName(unsigned index) {
  const Symbol name = text(index);
  const auto isReserved = [](char letter) {
    return letter == '.' || letter == ';' || letter == '[' || letter == '/';
  };
  if (!name.empty() && std::ranges::none_of(name.view(), isReserved)) return name;
  throw BadInput(fmt::format("'{}' is not a name for a field or method", name.view()));
}

MemberRef PoolReader::nameAndType(unsigned index) {
  ByteReader entry = open(index, PoolTag::NameAndType, "a name and type");
  const Symbol name = memberName(entry.u2());
  const unsigned type = entry.u2();
  return {.name = name,
          .descriptor = isMethodDescriptor(text(type)) ? methodDescriptor(type) : fieldDescriptor(type)};
}

MemberRef PoolReader::member(ByteReader entry) {
  const Symbol owner = className(entry.u2());
  MemberRef ref = nameAndType(entry.u2());
  ref.owner = owner;
  return ref;
}

MemberRef PoolReader::field(unsigned index) {
  const MemberRef ref = member(open(index, PoolTag::Field, "a field"));
  if (isMethodDescriptor(ref.descriptor))
    throw BadInput(fmt::format("field {} has the type of a method", ref.name.view()));
  return ref;
}

MemberRef PoolReader::method(unsigned index) {
  const bool ofInterface = tagOf(index) == PoolTag::InterfaceMethod;
  MemberRef ref = member(open(index, ofInterface ? PoolTag::InterfaceMethod : PoolTag::Method, "a method"));
  if (!isMethodDescriptor(ref.descriptor))
    throw BadInput(fmt::format("method {} has the type of a field", ref.name.view()));
  ref.ownerIsInterface = ofInterface;
  return ref;
}

MethodHandleConstant PoolReader::methodHandle(unsigned index) {
  using Kind = MethodHandleConstant::Kind;
  ByteReader entry = open(index, PoolTag::MethodHandle, "a method handle");
  const auto kind = static_cast<Kind>(entry.u1());
  if (kind < Kind::GetField || kind > Kind::InvokeInterface)
    throw BadInput("a method handle is of unknown kind");
  return {kind, kind <= Kind::PutStatic ? field(entry.u2()) : method(entry.u2())};
}

const PoolReader::DynamicEntry& PoolReader::dynamic(unsigned index, unsigned depth) {
  if (const auto known = dynamics_.find(index); known != dynamics_.end()) return known->second;
  checkDynamicNesting(depth);
  ByteReader entry(entries_[index].content);
  const unsigned bootstrapIndex = entry.u2();
  if (bootstrapIndex >= bootstrapMethods_.size())
    throw BadInput(fmt::format("bootstrap method {} is missing", bootstrapIndex));
  const MemberRef type = nameAndType(entry.u2());
  if (isMethodDescriptor(type.descriptor) != (tagOf(index) == PoolTag::InvokeDynamic)) {
    throw BadInput(fmt::format("dynamic entry {} has the wrong kind of descriptor", index));
  }
  ByteReader bootstrap(bootstrapMethods_[bootstrapIndex]);
  DynamicRef value{type.name, type.descriptor, methodHandle(bootstrap.u2())};
  std::size_t constantsInside = 1;
  unsigned nesting = 0;
  for (unsigned count = bootstrap.u2(); count > 0; --count) {
    const unsigned argument = bootstrap.u2();
    const DynamicEntry* const inner =
        tagOf(argument) == PoolTag::Dynamic ? &dynamic(argument, depth + 1) : nullptr;
    constantsInside += inner ? inner->constantsInside : 1;
    nesting = std::max(nesting, inner ? inner->nesting + 1 : 0);
    value.arguments.push_back(constant(argument));
  }
  checkDynamicNesting(nesting);
  constantsInDynamics_ += constantsInside;
  if (constantsInDynamics_ > maxConstantsInDynamics) {
    throw BadInput(fmt::format("its dynamic entries have more than {} arguments", maxConstantsInDynamics));
  }
  return dynamics_.emplace(index, DynamicEntry{Shared(std::move(value)), constantsInside, nesting})
      .first->second;
}

Constant PoolReader::constant(unsigned index) {
  const PoolTag tag = tagOf(index);
  ByteReader entry(tag == PoolTag::Unusable ? "" : entries_[index].content);
  switch (tag) {
    case PoolTag::Integer: return entry.s4();
    case PoolTag::Float: return FloatConstant{entry.u4()};
    case PoolTag::Long: return static_cast<std::int64_t>(entry.u8());
    case PoolTag::Double: return DoubleConstant{entry.u8()};
    case PoolTag::String: return StringConstant{text(entry.u2())};
    case PoolTag::Class: return ClassConstant{className(index)};
    case PoolTag::MethodType: return MethodTypeConstant{methodDescriptor(entry.u2())};
    case PoolTag::MethodHandle: return methodHandle(index);
    case PoolTag::Dynamic: return dynamic(index, 0).value;
    default: throw BadInput(fmt::format("entry {} of the constant pool is not a constant", index));
  }
}

Shared<DynamicRef> PoolReader::callSite(unsigned index) {
  open(index, PoolTag::InvokeDynamic, "a call site");
  return dynamic(index, 0).value;
}

std::vector<RawAttribute> PoolReader::attributes(ByteReader& in) {
  std::vector<RawAttribute> table;
  for (unsigned count = in.u2(); count > 0; --count) {
    const Symbol name = text(in.u2());
    table.push_back({name, in.take(in.u4())});
  }
  return table;
}

std::vector<Symbol> PoolReader::classesNamed() {
  std::vector<Symbol> names;
  const auto addType = [&](Symbol descriptor) {
    if (descriptor.view().starts_with('L')) names.push_back(classInDescriptor(descriptor));
  };
  for (unsigned index = 1; index < entries_.size(); ++index) {
    const PoolTag tag = tagOf(index);
    if (tag == PoolTag::Class) {
      const Symbol name = className(index);
      names.push_back(isArrayClass(name) ? classInDescriptor(name) : name);
    } else if (tag == PoolTag::Field) {
      addType(field(index).descriptor);
    } else if (tag == PoolTag::Method || tag == PoolTag::InterfaceMethod) {
      const Signature& signature = signatureOf(method(index).descriptor);
      std::ranges::for_each(signature.parameters, addType);
      addType(signature.result);
    }
  }
  std::erase(names, Symbol());
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::vector<Symbol> PoolReader::packagesNamed() {
  std::vector<Symbol> names;
  for (unsigned index = 1; index < entries_.size(); ++index) {
    if (tagOf(index) == PoolTag::Package) names.push_back(text(ByteReader(entries_[index].content).u2()));
  }
  return names;
}

}  // namespace jopt
