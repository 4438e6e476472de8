#include "classfile/format/class_reader.h"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "classfile/format/attribute_reader.h"
#include "classfile/format/class_outline.h"
#include "classfile/format/code_reader.h"
#include "classfile/format/jopt_attribute.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

/// Puts what `read` was reading in front of the message of its failure.
auto whileReading(const auto& describe, const auto& read) {
  try {
    return read();
  } catch (const BadInput& fault) {
    throw BadInput(fmt::format("{}: {}", describe(), fault.what()));
  }
}

void checkMethodDeclaration(const Method& method, bool hasCode) {
  const bool isBodiless = method.flags.has(Flag::Abstract) || method.flags.has(Flag::Native);
  if (hasCode == isBodiless)
    throw BadInput(hasCode ? "it is abstract or native, and has code" : "it has no code");
  const bool returnsNothing = signatureOf(method.descriptor).result == "V";
  const bool isSpecial = hasCode && returnsNothing &&
                         (method.isClassInitialiser() || (method.isConstructor() && !method.isStatic()));
  if (!isSpecial && method.name.view().find_first_of("<>") != std::string_view::npos) {
    throw BadInput("it is not a proper constructor or class initialiser");
  }
  if (method.flags.has(Flag::Abstract) && (method.isStatic() || method.isPrivate())) {
    throw BadInput("it is abstract, and static or private");
  }
}

class ClassDecoder {
 public:
  ClassDecoder(std::string_view bytes, bool withCode)
      : outline_(outlineOf(bytes)), pool_(outline_.pool), class_(file_.content), withCode_(withCode) {}

  ClassFile decode() && {
    class_ = std::move(outline_.header);
    readAttributes(outline_.attributes, class_.attributes,
                   [&](Symbol name, ByteReader& in) { return readClassAttribute(name, in); });
    for (ClassOutline::RawMember& raw : outline_.fields) {
      whileReading([&] { return "field " + raw.member.name.str(); }, [&] { readField(raw); });
    }
    for (ClassOutline::RawMember& raw : outline_.methods) {
      whileReading([&] { return "method " + raw.member.name.str() + raw.member.descriptor.str(); },
                   [&] { readMethod(raw); });
    }
    if (withCode_) class_.poolClasses = pool_.classesNamed();
    if (withCode_ && joptAttribute_) {
      file_.memberFacts = whileReading([] { return fmt::format("attribute {}", joptAttributeName); },
                                       [&] { return readJoptAttribute(*joptAttribute_, class_); });
    }
    return std::move(file_);
  }

 private:
  /// `readModelled` reads the attributes that the model has a place for, and says whether it did.
  void readAttributes(const std::vector<RawAttribute>& table, Attributes& passedOn,
                      const auto& readModelled) {
    for (const RawAttribute& raw : table) {
      whileReading([&] { return "attribute " + raw.name.str(); },
                   [&] {
                     if (ByteReader in(raw.content); readModelled(raw.name, in)) {
                       in.expectEnd();
                     } else if (auto attribute = readPassedOnAttribute(raw, pool_)) {
                       passedOn.emplace_back(std::move(*attribute));
                     } else {
                       file_.unknownAttributes.push_back(raw.name);
                     }
                   });
    }
  }

  std::vector<Symbol> readClassList(ByteReader& in) {
    std::vector<Symbol> names;
    for (unsigned count = in.u2(); count > 0; --count) names.push_back(pool_.className(in.u2()));
    return names;
  }

  bool readClassAttribute(Symbol name, ByteReader& in) {
    // The JVM ignores an attribute in a class that is older than it.
    const auto is = [&](std::string_view known, unsigned since) {
      return name == known && class_.majorVersion >= since;
    };
    if (name == "SourceFile") {
      class_.sourceFile = pool_.text(in.u2());
    } else if (name == "InnerClasses") {
      for (unsigned count = in.u2(); count > 0; --count) {
        class_.innerClasses.push_back({pool_.className(in.u2()),
                                       pool_.optionalClassName(in.u2()),
                                       pool_.optionalText(in.u2()),
                                       {in.u2()}});
      }
    } else if (name == "EnclosingMethod") {
      const Symbol owner = pool_.className(in.u2());
      const unsigned method = in.u2();
      class_.enclosingMethod = method == 0 ? MemberRef() : pool_.nameAndType(method);
      class_.enclosingMethod->owner = owner;
    } else if (is("NestHost", 55)) {
      class_.nestHost = pool_.className(in.u2());
    } else if (is("NestMembers", 55)) {
      class_.nestMembers = readClassList(in);
    } else if (is("PermittedSubclasses", 59)) {
      class_.permittedSubclasses = readClassList(in);
    } else if (is("Record", 58)) {
      readRecord(in);
    } else if (name == joptAttributeName) {
      joptAttribute_ = in.take(in.rest().size());
    } else if (name == "BootstrapMethods") {
      in.take(in.rest().size());
    } else {
      return false;
    }
    return true;
  }

  void readRecord(ByteReader& in) {
    class_.recordComponents.emplace();
    for (unsigned count = in.u2(); count > 0; --count) {
      RecordComponent component{pool_.memberName(in.u2()), pool_.fieldDescriptor(in.u2())};
      readAttributes(pool_.attributes(in), component.attributes, [](Symbol, ByteReader&) { return false; });
      class_.recordComponents->push_back(std::move(component));
    }
  }

  void readField(const ClassOutline::RawMember& raw) {
    Field& field = class_.fields.emplace_back(Field{raw.member});
    readAttributes(raw.attributes, field.attributes, [&](Symbol name, ByteReader& in) {
      if (name != "ConstantValue") return false;
      field.constantValue = pool_.constant(in.u2());
      const Type type = typeOf(*field.constantValue);
      const bool isString = std::holds_alternative<StringConstant>(*field.constantValue) &&
                            field.descriptor == "Ljava/lang/String;";
      const bool isNumber = type != Type::Reference && type == typeOfDescriptor(field.descriptor) &&
                            !std::holds_alternative<Shared<DynamicRef>>(*field.constantValue);
      if (field.isStatic() && !isString && !isNumber) {
        throw BadInput("it is not of the field's type");
      }
      return true;
    });
  }

  void readMethod(const ClassOutline::RawMember& raw) {
    Method& method = class_.methods.emplace_back(Method{raw.member});
    // Before Java 7, the flags of a class initialiser were ignored.
    if (method.isClassInitialiser() && class_.majorVersion < 51) method.flags.set(Flag::Static);
    bool hasCode = false;
    readAttributes(raw.attributes, method.attributes, [&](Symbol name, ByteReader& in) {
      if (name == "Exceptions") {
        method.exceptions = readClassList(in);
      } else if (name == "Code") {
        if (std::exchange(hasCode, true)) throw BadInput("it occurs twice");
        const std::string_view content = in.take(in.rest().size());
        if (withCode_ || (class_.name == objectClassName() && method.isConstructor()))
          readBody(content, method);
      } else {
        return false;
      }
      return true;
    });
    checkMethodDeclaration(method, hasCode);
    if (method.isClassInitialiser() && !method.isStatic()) throw BadInput("it is not static");
  }

  void readBody(std::string_view content, Method& method) {
    DecodedCode decoded = readCode(content, pool_, method.ref(), class_.sourceFile);
    for (const RawAttribute& raw : decoded.otherAttributes) {
      if (raw.name != "StackMapTable" && !readPassedOnAttribute(raw, pool_))
        file_.unknownAttributes.push_back(raw.name);
    }
    file_.codeSize += decoded.offsets.back();
    method.code = std::make_shared<const Code>(std::move(decoded.code));
  }

  ClassOutline outline_;
  PoolReader& pool_;
  ClassFile file_;
  Class& class_;
  bool withCode_;
  std::optional<std::string_view> joptAttribute_;
};

ClassFile decodeClassFile(std::string_view bytes, const std::string& place, bool withCode) {
  return whileReading([&] { return place; }, [&] { return ClassDecoder(bytes, withCode).decode(); });
}

}  // namespace

Class readInputClass(std::string bytes, std::string place) {
  ClassFile file = decodeClassFile(bytes, place, true);
  file.place = std::move(place);
  file.bytes = std::move(bytes);
  Class type = file.content;
  type.file = std::make_shared<const ClassFile>(std::move(file));
  return type;
}

Class readLibraryClass(std::string_view bytes, const std::string& place, bool withCode) {
  Class type = decodeClassFile(bytes, place, withCode).content;
  type.isLibrary = true;
  return type;
}

}  // namespace jopt
