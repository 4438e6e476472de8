#include "classfile/jar/container.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <mutex>

#include "classfile/format/class_outline.h"
#include "classfile/jar/launcher.h"
#include "support/error.h"
#include "support/file_changes.h"
#include "support/file_ledger.h"
#include "support/files.h"
#include "support/modified_utf8.h"

namespace jopt {
namespace {

void checkUnpackedSize(const std::string& place, std::uint64_t size, std::uint64_t limit) {
  if (size > limit)
    throw BadInput(fmt::format("{}: it unpacks to more than the limit of {} MiB", place, limit >> 20));
}

bool isClassAtItsPlace(const std::filesystem::path& root, const std::filesystem::path& file) {
  const FileLedger::Scope notAnInput(nullptr);
  try {
    return file == root / fileNameOfClass(outlineOf(readFile(file)).header.name);
  } catch (const BadInput&) {
    return false;
  }
}

/// An output folder inside an input is passed over, which must not hide a part of that input. What an earlier
/// run has left there are classes that no class path would find from the input's root.
void checkHoldsNoInput(const std::filesystem::path& root, const std::filesystem::path& output) {
  bool holdsFiles = false;
  bool holdsClasses = false;
  bool holdsInputClass = false;
  for (const auto& file : std::filesystem::recursive_directory_iterator(output)) {
    if (isDraft(file)) return;  // Another job is writing there just now.
    holdsFiles |= file.is_regular_file();
    if (file.path().extension() != ".class") continue;
    holdsClasses = true;
    holdsInputClass |= isClassAtItsPlace(root, file);
  }
  if (holdsInputClass || (holdsFiles && !holdsClasses)) {
    throw BadInput(fmt::format("the output {} holds a part of the input {}", output.string(), root.string()));
  }
}

class FolderContainer final : public ListableContainer {
 public:
  explicit FolderContainer(std::filesystem::path root) : root_(std::move(root)) { noteRead(root_); }

  std::optional<std::string> read(const std::string& name) const override {
    if (!probeFile(root_ / name)) return std::nullopt;
    checkUnpackedSize(placeOf(name), file_size(root_ / name), maxUnpackedFileBytes);
    return readFile(root_ / name);
  }

  std::string placeOf(const std::string& name) const override { return root_ / name; }

  std::vector<std::string> names() const override {
    using std::filesystem::directory_options;
    std::vector<std::string> found;
    try {
      std::vector<std::filesystem::path> ancestors{canonical(root_)};
      for (std::filesystem::recursive_directory_iterator file(root_,
                                                              directory_options::follow_directory_symlink);
           file != end(file); ++file) {
        if (isOwnOutput(*file)) {
          file.disable_recursion_pending();
          continue;
        }
        if (file->is_regular_file()) found.push_back(file->path().lexically_relative(root_).generic_string());
        if (!file->is_directory()) continue;
        // A link back to a folder above would never end.
        ancestors.resize(file.depth() + 1);
        ancestors.push_back(canonical(file->path()));
        if (std::ranges::count(ancestors, ancestors.back()) > 1) {
          file.disable_recursion_pending();
        } else {
          noteRead(file->path());
        }
      }
    } catch (const std::filesystem::filesystem_error& fault) {
      throw BadInput(fmt::format("{}: cannot list the folder: {}", root_.string(), fault.code().message()));
    }
    std::ranges::sort(found);
    return found;
  }

 private:
  bool isOwnOutput(const std::filesystem::directory_entry& file) const {
    const FileLedger* const ledger = FileLedger::current();
    if (!ledger || !ledger->passOver(file)) return isDraft(file);
    if (file.is_directory() && !equivalent(file, root_)) checkHoldsNoInput(root_, file);
    return true;
  }

  std::filesystem::path root_;
};

class JarContainer final : public ListableContainer {
 public:
  explicit JarContainer(const std::filesystem::path& path)
      : path_(path), launcher_(launcherOf(path)), archive_(open(path, launcher_.archiveStart), zip_discard) {
    noteRead(path);
  }

  std::optional<std::string> read(const std::string& name) const override {
    const std::scoped_lock lock(mutex_);
    zip_stat_t entry;
    if (zip_stat(archive_.get(), name.c_str(), 0, &entry) != 0) return std::nullopt;
    checkUnpackedSize(placeOf(name), entry.size, maxUnpackedFileBytes);
    const auto damaged = [&](const char* cause) {
      return BadInput(fmt::format("{}: cannot unpack: {}", placeOf(name), cause));
    };
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose);
    if (!file) throw damaged(zip_strerror(archive_.get()));
    std::string bytes(entry.size, '\0');
    const zip_int64_t count = zip_fread(file.get(), bytes.data(), bytes.size());
    // It is the read past the end that checks the checksum.
    char beyond = 0;
    const zip_int64_t surplus = zip_fread(file.get(), &beyond, 1);
    if (surplus < 0) throw damaged(zip_file_strerror(file.get()));
    if (surplus > 0 || static_cast<zip_uint64_t>(count) != entry.size)
      throw damaged("its size is not as stated");
    return bytes;
  }

  std::string placeOf(const std::string& name) const override { return path_ + ':' + name; }

  std::vector<std::string> names() const override {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> found;
    std::uint64_t unpacked = 0;
    for (zip_stat_t entry; zip_stat_index(archive_.get(), found.size(), 0, &entry) == 0;) {
      checkUnpackedSize(placeOf(found.emplace_back(entry.name)), entry.size, maxUnpackedFileBytes);
      checkUnpackedSize(path_, unpacked += entry.size, maxUnpackedJarBytes);
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }

  std::string launcher() const override { return launcher_.bytes; }

 private:
  static zip_t* open(const std::filesystem::path& path, std::uint64_t start) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* const source = zip_source_file_create(path.c_str(), start, -1, &error);
    if (zip_t* const archive = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr)
      return archive;
    zip_source_free(source);
    const std::string cause = zip_error_code_zip(&error) == ZIP_ER_NOZIP
                                  ? "it is not a jar, or it is cut short"
                                  : zip_error_strerror(&error);
    zip_error_fini(&error);
    throw BadInput(fmt::format("{}: cannot read: {}", path.string(), cause));
  }

  std::string path_;
  Launcher launcher_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_;
  mutable std::mutex mutex_;
};

}  // namespace

std::string fileNameOfClass(Symbol className) {
  return fromModifiedUtf8(className.view()) + ".class";
}

std::unique_ptr<ListableContainer> openJarOrFolder(const std::filesystem::path& path) {
  std::error_code ignored;
  if (is_directory(path, ignored)) return std::make_unique<FolderContainer>(path);
  return std::make_unique<JarContainer>(path);
}

}  // namespace jopt
