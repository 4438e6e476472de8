#include "classfile/format/class_outline.h"

#include <fmt/core.h>

#include <unordered_set>

#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

Class readClassVersion(ByteReader& in) {
  if (in.rest().size() < 4 || in.u4() != classFileMagic) throw BadInput("it is not a class file");
  Class header;
  header.minorVersion = in.u2();
  header.majorVersion = in.u2();
  if (header.majorVersion < oldestClassVersion || header.majorVersion > newestClassVersion) {
    throw BadInput(fmt::format("its version is {}, and jopt reads {} to {}", header.majorVersion,
                               oldestClassVersion, newestClassVersion));
  }
  return header;
}

void readClassNames(ByteReader& in, PoolReader& pool, Class& header) {
  const auto readName = [&](unsigned index) {
    const Symbol name = pool.className(index);
    if (isArrayClass(name)) throw BadInput(fmt::format("it declares or extends the array {}", name.view()));
    return name;
  };
  header.flags = {in.u2()};
  header.name = readName(in.u2());
  if (const unsigned superclass = in.u2(); superclass != 0) header.superName = readName(superclass);
  if (header.name == objectClassName() && header.superName == header.name) {
    throw BadInput(fmt::format("it extends itself, as JCopter writes it; {}", adviceOnJcopterOutput));
  }
  if (header.superName.empty() != (header.name == objectClassName() || header.flags.has(Flag::Module))) {
    throw BadInput("java.lang.Object, and only that class, has no superclass");
  }
  for (unsigned count = in.u2(); count > 0; --count) header.interfaces.push_back(readName(in.u2()));
}

std::vector<ClassOutline::RawMember> readRawMembers(ByteReader& in, ClassOutline& outline,
                                                    Symbol (PoolReader::*readDescriptor)(unsigned)) {
  std::vector<ClassOutline::RawMember> members;
  std::unordered_set<MemberRef> declared;
  for (unsigned count = in.u2(); count > 0; --count) {
    Member member{.owner = outline.header.name, .flags = {in.u2()}};
    member.name = outline.pool.memberName(in.u2());
    member.descriptor = (outline.pool.*readDescriptor)(in.u2());
    if (!declared.insert(member.ref()).second)
      throw BadInput(fmt::format("it declares {} twice", member.name.view()));
    members.push_back({std::move(member), outline.pool.attributes(in)});
  }
  return members;
}

}  // namespace

ClassOutline outlineOf(std::string_view bytes) {
  ByteReader in(bytes);
  Class header = readClassVersion(in);
  ClassOutline outline{PoolReader(in), std::move(header)};
  readClassNames(in, outline.pool, outline.header);
  outline.fields = readRawMembers(in, outline, &PoolReader::fieldDescriptor);
  outline.methods = readRawMembers(in, outline, &PoolReader::methodDescriptor);
  outline.attributes = outline.pool.attributes(in);
  in.expectEnd();
  for (const RawAttribute& attribute : outline.attributes) {
    if (attribute.name == "BootstrapMethods") outline.pool.setBootstrapMethods(attribute.content);
  }
  return outline;
}

}  // namespace jopt
