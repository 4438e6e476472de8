#include "classfile/format/class_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "classfile/format/code_annexes.h"
#include "classfile/format/jopt_attribute.h"
#include "classfile/model/line_table.h"

namespace jopt {
namespace {

CodeLayout layOutMethod(const Class& owner, const Method& method, const LdcConstants& constants) {
  if (keepsItsInstructions(owner, method, *method.code)) {
    CodeLayout layout = layOutCode(method.code, constants);
    if (layout.code == method.code) return layout;
  }
  return layOutCode(withoutUnreachableCode(method.code), constants);
}

class ClassEncoder {
 public:
  ClassEncoder(const Program& program, const Class& type)
      : program_(program), class_(type), constants_(type), pool_(constants_), annexes_(program, type) {}

  std::string encode(const MemberFacts& memberFacts) && {
    ByteWriter body;
    body.u2(class_.flags.bits);
    body.u2(pool_.className(class_.name));
    body.u2(pool_.optionalClassName(class_.superName));
    writeClassList(body, class_.interfaces);
    body.count(class_.fields.size());
    for (const Field& field : class_.fields) writeField(body, field);
    body.count(class_.methods.size());
    for (const Method& method : class_.methods) writeMethod(body, method);
    for (const Symbol retained : class_.retainedClasses) pool_.className(retained);
    writeClassAttributes(body, memberFacts);

    ByteWriter file;
    file.u4(classFileMagic);
    file.u2(class_.minorVersion);
    file.u2(class_.majorVersion);
    pool_.write(file);
    return file.bytes() + body.bytes();
  }

 private:
  void writeClassList(ByteWriter& out, const std::vector<Symbol>& names) {
    out.count(names.size());
    for (const Symbol name : names) out.u2(pool_.className(name));
  }

  void addClassList(AttributeTableWriter& attributes, std::string_view name, std::vector<Symbol> classes) {
    std::erase_if(classes, [&](Symbol each) { return program_.wasRemoved(each); });
    if (!classes.empty()) attributes.add(name, [&](ByteWriter& out) { writeClassList(out, classes); });
  }

  void writeMemberHead(ByteWriter& out, const Member& member) {
    out.u2(member.flags.bits);
    out.u2(pool_.text(member.name));
    out.u2(pool_.text(member.descriptor));
  }

  void writeField(ByteWriter& out, const Field& field) {
    writeMemberHead(out, field);
    AttributeTableWriter attributes(pool_);
    if (field.constantValue)
      attributes.add("ConstantValue",
                     [&](ByteWriter& value) { value.u2(pool_.constant(*field.constantValue)); });
    attributes.add(field.attributes);
    attributes.write(out);
  }

  void writeMethod(ByteWriter& out, const Method& method) try {
    writeMemberHead(out, method);
    AttributeTableWriter attributes(pool_);
    if (method.code) {
      const CodeLayout layout = layOutMethod(class_, method, constants_);
      CodeAnnexes annexes = annexes_.annexesOf(method, layout);
      for (const Instruction& instruction : layout.code->instructions) {
        annexes.lines.push_back(lines_.lineOf(method, instruction.origin));
      }
      attributes.add("Code", [&](ByteWriter& code) { writeCode(code, layout, annexes, pool_, constants_); });
      writtenMethods_.push_back({method.ref(), layout.code});
    }
    addClassList(attributes, "Exceptions", method.exceptions);
    attributes.add(method.attributes);
    attributes.write(out);
  } catch (const Error& error) {
    throw Error(error.status(),
                fmt::format("method {}{}: {}", method.name.view(), method.descriptor.view(), error.what()));
  }

  void writeClassAttributes(ByteWriter& out, const MemberFacts& memberFacts) {
    AttributeTableWriter attributes(pool_);
    if (!class_.sourceFile.empty())
      attributes.add("SourceFile", [&](ByteWriter& file) { file.u2(pool_.text(class_.sourceFile)); });
    if (!class_.nestHost.empty() && !program_.wasRemoved(class_.nestHost)) {
      attributes.add("NestHost", [&](ByteWriter& host) { host.u2(pool_.className(class_.nestHost)); });
    }
    addClassList(attributes, "NestMembers", class_.nestMembers);
    addClassList(attributes, "PermittedSubclasses", class_.permittedSubclasses);
    addEnclosingMethod(attributes);
    if (class_.recordComponents) attributes.add("Record", [&](ByteWriter& record) { writeRecord(record); });
    attributes.add(class_.attributes);
    addInnerClasses(attributes);
    if (pool_.hasBootstrapMethods())
      attributes.add("BootstrapMethods", [&](ByteWriter& table) { pool_.writeBootstrapMethods(table); });
    attributes.add(joptAttributeName, [&](ByteWriter& own) {
      writeJoptAttribute(own, class_.sourceFile, writtenMethods_, memberFacts);
    });
    attributes.write(out);
  }

  void addEnclosingMethod(AttributeTableWriter& attributes) {
    if (!class_.enclosingMethod || program_.wasRemoved(class_.enclosingMethod->owner)) return;
    const MemberRef& method = *class_.enclosingMethod;
    const Class* owner = program_.classes().find(method.owner);
    const bool isGone = owner && !owner->findMethod(method.name, method.descriptor);
    attributes.add("EnclosingMethod", [&](ByteWriter& out) {
      out.u2(pool_.className(method.owner));
      out.u2(method.name.empty() || isGone ? 0 : pool_.nameAndType(method.name, method.descriptor));
    });
  }

  void writeRecord(ByteWriter& out) {
    out.count(class_.recordComponents->size());
    for (const RecordComponent& component : *class_.recordComponents) {
      out.u2(pool_.text(component.name));
      out.u2(pool_.text(component.descriptor));
      AttributeTableWriter attributes(pool_);
      attributes.add(component.attributes);
      attributes.write(out);
    }
  }

  void addInnerClasses(AttributeTableWriter& attributes) {
    std::vector<InnerClass> rows = class_.innerClasses;
    std::erase_if(rows, [&](const InnerClass& row) {
      // Such as MethodHandles.Lookup once the last lambda is gone, which a linker would look for in vain.
      const bool isStale =
          row.outer != class_.name && !program_.classes().contains(row.name) && !pool_.mentions(row.name);
      return isStale || program_.wasRemoved(row.name) || program_.wasRemoved(row.outer);
    });
    if (rows.empty()) return;
    attributes.add("InnerClasses", [&](ByteWriter& out) {
      out.count(rows.size());
      for (const InnerClass& row : rows) {
        out.u2(pool_.className(row.name));
        out.u2(pool_.optionalClassName(row.outer));
        out.u2(pool_.optionalText(row.simpleName));
        out.u2(row.flags.bits);
      }
    });
  }

  const Program& program_;
  const Class& class_;
  const LineTable lines_{class_};
  const LdcConstants constants_;
  PoolWriter pool_;
  AnnexSource annexes_;
  std::vector<WrittenMethod> writtenMethods_;
};

}  // namespace

bool isUnchanged(const Program& program, const Class& type) {
  if (!type.file || type.methods != type.file->content.methods) return false;
  Class withoutFile = type;
  withoutFile.file = nullptr;
  return withoutFile == type.file->content &&
         std::ranges::none_of(type.poolClasses, [&](Symbol name) { return program.wasRemoved(name); });
}

std::string encodeClass(const Program& program, const Class& type, const MemberFacts& memberFacts) {
  try {
    return ClassEncoder(program, type).encode(memberFacts);
  } catch (const Error& error) {
    throw Error(error.status(), fmt::format("cannot write {}: {}", displayName(type.name), error.what()));
  }
}

std::uint64_t encodedCodeSize(const Class& type) {
  const LdcConstants constants(type);
  std::uint64_t size = 0;
  for (const Method& method : type.methods) {
    if (method.code) size += layOutMethod(type, method, constants).length();
  }
  return size;
}

}  // namespace jopt
