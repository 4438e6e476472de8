#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "classfile/model/attribute.h"
#include "classfile/model/code.h"

namespace jopt {

enum class Flag : std::uint16_t {
  Public = 0x0001,
  Private = 0x0002,
  Protected = 0x0004,
  Static = 0x0008,
  Final = 0x0010,
  Synchronized = 0x0020,
  Volatile = 0x0040,
  Bridge = 0x0040,
  Transient = 0x0080,
  Varargs = 0x0080,
  Native = 0x0100,
  Interface = 0x0200,
  Abstract = 0x0400,
  Strict = 0x0800,
  Synthetic = 0x1000,
  Annotation = 0x2000,
  Enum = 0x4000,
  Module = 0x8000,
};

struct Flags {
  std::uint16_t bits = 0;

  bool has(Flag flag) const { return (bits & static_cast<std::uint16_t>(flag)) != 0; }
  void set(Flag flag) { bits |= static_cast<std::uint16_t>(flag); }
  void clear(Flag flag) { bits &= ~static_cast<std::uint16_t>(flag); }
  bool operator==(const Flags&) const = default;
};

struct Member {
  Symbol owner;
  Symbol name;
  Symbol descriptor;
  Flags flags;
  Attributes attributes;

  MemberRef ref() const { return {owner, name, descriptor}; }
  bool isStatic() const { return flags.has(Flag::Static); }
  bool isPrivate() const { return flags.has(Flag::Private); }
  bool operator==(const Member&) const = default;
};

struct Field : Member {
  std::optional<Constant> constantValue;
  bool operator==(const Field&) const = default;
};

struct Method : Member {
  std::shared_ptr<const Code> code;  ///< Null if abstract or native, or if a library gives only signatures.
  std::vector<Symbol> exceptions;    ///< The `throws` clause.

  bool isConstructor() const { return name == "<init>"; }
  bool isClassInitialiser() const { return name == "<clinit>"; }
  /// With the receiver.
  unsigned argumentWords() const;
  /// Compares code by content.
  bool operator==(const Method& other) const;
};

/// A row of the InnerClasses attribute.
struct InnerClass {
  Symbol name;
  Symbol outer;       ///< Empty for local and anonymous classes.
  Symbol simpleName;  ///< Empty for anonymous classes.
  Flags flags;
  bool operator==(const InnerClass&) const = default;
};

struct RecordComponent {
  Symbol name;
  Symbol descriptor;
  Attributes attributes;
  bool operator==(const RecordComponent&) const = default;
};

struct ClassFile;

/// Members are in lists so that their addresses, which analyses use as identities, survive additions.
struct Class {
  Symbol name;
  Symbol superName;
  std::vector<Symbol> interfaces;
  Flags flags;
  std::uint16_t majorVersion = 0;
  std::uint16_t minorVersion = 0;
  Symbol sourceFile;
  Symbol nestHost;  ///< Empty if the class is its own host.
  std::list<Field> fields;
  std::list<Method> methods;
  bool isLibrary = false;  ///< Read, and never changed or written.
  bool isFromJdk = false;
  bool isJoptOutput = false;  ///< Its file has jopt's attribute, so its code brings its flow facts along.

  // The writer leaves out of these whatever names a class that was removed from the program.
  std::vector<InnerClass> innerClasses;
  std::vector<Symbol> nestMembers;
  std::vector<Symbol> permittedSubclasses;
  std::optional<MemberRef> enclosingMethod;  ///< Without a name if the class is in an initialiser.

  /// The classes that the constant pool named when it was read, sorted: those of Class entries, and those
  /// that are no arrays in the descriptors of the members that it refers to. A linker may follow them all.
  std::vector<Symbol> poolClasses;
  /// Classes that the written pool must name although nothing uses them.
  std::vector<Symbol> retainedClasses;

  std::optional<std::vector<RecordComponent>> recordComponents;
  Attributes attributes;
  std::shared_ptr<const ClassFile> file;  ///< What an input class was read from.

  bool isInterface() const { return flags.has(Flag::Interface); }
  const Method* findMethod(Symbol methodName, Symbol descriptor) const;
  const Field* findField(Symbol fieldName, Symbol descriptor) const;
  bool operator==(const Class&) const = default;
};

/// An input class as it was read. The writer compares with it to see what has changed.
struct ClassFile {
  std::string place;  ///< For messages: `app.jar:a/B.class`.
  std::string bytes;
  Class content;
  std::vector<Symbol> unknownAttributes;
  std::uint64_t codeSize = 0;  ///< The summed `code_length`.
  MemberFacts memberFacts;
};

/// `a.b.C`.
std::string displayName(Symbol className);
/// `a.b.C.name`.
std::string displayName(const MemberRef& member);
/// `a.b.C.name(I)V`.
std::string fullName(const MemberRef& method);

}  // namespace jopt
