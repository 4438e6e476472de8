#pragma once

#include <filesystem>
#include <memory>
#include <shared_mutex>
#include <unordered_map>
#include <vector>

#include "classfile/jar/container.h"
#include "classfile/model/program.h"

namespace jopt {

/// The classes that are read and never written. Each is parsed when it is first asked for, from any thread.
class Libraries final : public ClassSource {
 public:
  /// Earlier libraries hide later ones. `path` is a jar, a folder of classes or a JDK's home.
  void add(const std::filesystem::path& path, bool jdkGivesCode);
  void add(Class type);

  /// Throws BadInput if the class's file is damaged.
  const Class* find(Symbol name) const override;

 private:
  struct Library {
    std::unique_ptr<Container> container;
    bool isJdk = false;
    bool givesCode = true;
  };

  const Class* findBelow(Symbol name, std::vector<Symbol>& subtypes) const;
  std::unique_ptr<const Class> read(Symbol name) const;

  std::vector<Library> libraries_;
  mutable std::shared_mutex mutex_;
  mutable std::unordered_map<Symbol, std::unique_ptr<const Class>> classes_;
};

}  // namespace jopt
