#include "classfile/format/module_descriptor.h"

#include "classfile/format/class_outline.h"
#include "support/error.h"

namespace jopt {

ModuleDescriptor readModuleDescriptor(std::string_view bytes) {
  try {
    PoolReader pool = outlineOf(bytes).pool;
    return {pool.classesNamed(), pool.packagesNamed()};
  } catch (const BadInput&) {
    return {};
  }
}

}  // namespace jopt
