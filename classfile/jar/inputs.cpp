#include "classfile/jar/inputs.h"

#include <fmt/core.h>

#include "classfile/format/class_reader.h"
#include "classfile/jar/container.h"
#include "classfile/jar/manifest.h"
#include "support/error.h"
#include "support/files.h"
#include "support/parallel.h"

namespace jopt {
namespace {

bool namesClassFile(std::string_view name) {
  // macOS puts files that start with `._` beside the real ones.
  const std::string_view lastPart = name.substr(name.rfind('/') + 1);
  return name.ends_with(".class") && !name.starts_with("META-INF/") && lastPart != "module-info.class" &&
         !lastPart.starts_with("._");
}

class InputMerger {
 public:
  explicit InputMerger(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void add(const std::filesystem::path& input) {
    std::error_code ignored;
    const bool isFolder = is_directory(input, ignored);
    if (!isFolder && input.extension() == ".class") return addClassFile(input);
    const std::unique_ptr<ListableContainer> container = openJarOrFolder(input);
    if (files_.launcher.empty()) files_.launcher = container->launcher();
    addAll(*container, container->names(), isFolder);
  }

  InputFiles take() { return std::move(files_); }

 private:
  void addClassFile(const std::filesystem::path& path) {
    Class type = readInputClass(readFile(path), path);
    if (type.flags.has(Flag::Module)) return addResource("module-info.class", type.file->bytes, path);
    addClass(std::move(type));
  }

  void addAll(const Container& container, const std::vector<std::string>& names, bool isFolder) {
    std::vector<std::string> contents(names.size());
    std::vector<Class> classes(names.size());
    parallelFor(names.size(), [&](std::size_t i) {
      std::optional<std::string> bytes = container.read(names[i]);
      if (!bytes) throw BadInput(fmt::format("{}: cannot read it", container.placeOf(names[i])));
      if (namesClassFile(names[i])) {
        classes[i] = readInputClass(std::move(*bytes), container.placeOf(names[i]));
      } else {
        contents[i] = std::move(*bytes);
      }
    });
    std::vector<Class> misplaced;
    bool hasCompiledClasses = false;
    for (std::size_t i = 0; i < names.size(); ++i) {
      Class& type = classes[i];
      if (!type.file) {
        addResource(isManifest(names[i]) ? std::string(manifestName) : names[i], std::move(contents[i]),
                    container.placeOf(names[i]));
      } else if (names[i] == fileNameOfClass(type.name)) {
        hasCompiledClasses |= !type.isJoptOutput;
        addClass(std::move(type));
      } else if (isFolder) {
        misplaced.push_back(std::move(type));
      } else {
        diagnostics_.warn(fmt::format("{} holds {}, so no class path finds it; it is passed on as it is",
                                      type.file->place, displayName(type.name)));
        addResource(names[i], type.file->bytes, type.file->place);
      }
    }
    // A folder may be given from above or below the root of its packages, but what a class path finds comes
    // first. An output below its own input has classes that jopt added, which would pass for the user's.
    for (Class& type : misplaced) {
      if (!hasCompiledClasses || !type.isJoptOutput) addClass(std::move(type));
    }
  }

  void addClass(Class type) {
    const Symbol name = type.name;
    if (type.flags.has(Flag::Module))
      throw BadInput(fmt::format("{}: it describes a module", type.file->place));
    const auto earlier = files_.classes.find(name);
    if (earlier == files_.classes.end()) {
      files_.classes.emplace(name, std::move(type));
    } else if (earlier->second.file->bytes != type.file->bytes) {
      diagnostics_.warn(fmt::format("{} is left out, because {} has the same name", type.file->place,
                                    earlier->second.file->place));
    }
  }

  void addResource(const std::string& name, std::string bytes, const std::string& place) {
    if (name == manifestName && (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))) {
      throw BadInput(fmt::format("{}: is in UTF-16; save it as UTF-8", place));
    }
    const auto [entry, isNew] = files_.resources.try_emplace(name);
    std::string& kept = entry->second;
    if (isNew) {
      kept = std::move(bytes);
    } else if (kept == bytes) {
      return;
    } else if (name.starts_with("META-INF/services/")) {
      // A service loader reads the file of every jar.
      kept += (kept.ends_with('\n') ? "" : "\n") + bytes;
    } else if (name == manifestName) {
      kept = mergedManifest(kept, bytes);
    } else {
      diagnostics_.warn(fmt::format("{} is left out, because an earlier input has the same file", place));
    }
  }

  Diagnostics& diagnostics_;
  InputFiles files_;
};

}  // namespace

InputFiles readInputs(const std::vector<std::filesystem::path>& inputs, Diagnostics& diagnostics) {
  InputMerger merger(diagnostics);
  for (const std::filesystem::path& input : inputs) merger.add(input);
  return merger.take();
}

}  // namespace jopt
