#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "classfile/jar/container.h"

namespace jopt {

/// The classes of the JDK or JRE at `home`, or null if there is none.
std::unique_ptr<Container> openJdk(const std::filesystem::path& home);

/// The JDK of JAVA_HOME or, failing that, of the `java` on PATH.
std::optional<std::filesystem::path> findJdkHome();

}  // namespace jopt
