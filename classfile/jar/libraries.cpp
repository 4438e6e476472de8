#include "classfile/jar/libraries.h"

#include <fmt/core.h>

#include <mutex>

#include "classfile/format/class_reader.h"
#include "classfile/jar/jdk.h"
#include "classfile/model/descriptor.h"
#include "classfile/model/hierarchy_check.h"
#include "support/error.h"

namespace jopt {

void Libraries::add(const std::filesystem::path& path, bool jdkGivesCode) {
  if (std::unique_ptr<Container> jdk = openJdk(path)) {
    libraries_.push_back({std::move(jdk), true, jdkGivesCode});
  } else {
    libraries_.push_back({openJarOrFolder(path)});
  }
  std::erase_if(classes_, [](const auto& entry) { return !entry.second; });
}

void Libraries::add(Class type) {
  const Symbol name = type.name;
  classes_.emplace(name, std::make_unique<const Class>(std::move(type)));
}

const Class* Libraries::find(Symbol name) const {
  std::vector<Symbol> subtypes;
  return findBelow(name, subtypes);
}

const Class* Libraries::findBelow(Symbol name, std::vector<Symbol>& subtypes) const {
  {
    const std::shared_lock lock(mutex_);
    if (const auto known = classes_.find(name); known != classes_.end()) return known->second.get();
  }
  std::unique_ptr<const Class> type = read(name);
  if (type) {
    // Supertypes come first, so that no class on a cycle is ever handed out.
    descendTo(name, subtypes, "a library");
    if (!type->superName.empty()) findBelow(type->superName, subtypes);
    for (const Symbol interface : type->interfaces) findBelow(interface, subtypes);
    subtypes.pop_back();
  }
  const std::scoped_lock lock(mutex_);
  return classes_.emplace(name, std::move(type)).first->second.get();
}

std::unique_ptr<const Class> Libraries::read(Symbol name) const {
  if (isArrayClass(name) || !isValidClassName(name.view())) return nullptr;
  const std::string fileName = fileNameOfClass(name);
  for (const Library& library : libraries_) {
    const std::optional<std::string> bytes = library.container->read(fileName);
    if (!bytes) continue;
    const std::string place = library.container->placeOf(fileName);
    Class type = readLibraryClass(*bytes, place, library.givesCode);
    if (type.name != name)
      throw BadInput(fmt::format("{}: it holds the class {}", place, displayName(type.name)));
    type.isFromJdk = library.isJdk;
    return std::make_unique<const Class>(std::move(type));
  }
  return nullptr;
}

}  // namespace jopt
