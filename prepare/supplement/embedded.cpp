#include "prepare/supplement/embedded.h"

#include <map>
#include <mutex>

#include "classfile/format/class_reader.h"

namespace jopt {

const Class* embeddedClass(std::string_view folder, Symbol name) {
  const std::span<const EmbeddedClass> all = embeddedClasses();
  const auto found = std::ranges::find_if(
      all, [&](const EmbeddedClass& each) { return each.folder == folder && each.name == name.view(); });
  if (found == all.end()) return nullptr;
  static std::mutex mutex;
  static std::map<const EmbeddedClass*, Class> parsed;
  const std::scoped_lock lock(mutex);
  const auto [entry, isNew] = parsed.try_emplace(&*found);
  if (isNew) {
    entry->second = readLibraryClass(found->bytes, "the supplement", true);
    entry->second.isLibrary = false;
    // Nothing needs these, and they would name classes that are not added.
    entry->second.poolClasses.clear();
    entry->second.innerClasses.clear();
  }
  return &entry->second;
}

}  // namespace jopt
