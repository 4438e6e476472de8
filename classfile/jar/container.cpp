#include "classfile/jar/container.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <mutex>

#include "support/error.h"
#include "support/files.h"

namespace jopt {
namespace {

void checkUnpackedSize(const std::string& place, std::uint64_t size, std::uint64_t limit) {
  if (size > limit)
    throw BadInput(fmt::format("{}: it unpacks to more than the limit of {} MiB", place, limit >> 20));
}

class FolderContainer final : public ListableContainer {
 public:
  explicit FolderContainer(std::filesystem::path root) : root_(std::move(root)) {}

  std::optional<std::string> read(const std::string& name) const override {
    std::error_code error;
    const std::uintmax_t size = file_size(root_ / name, error);
    if (error) return std::nullopt;
    checkUnpackedSize(placeOf(name), size, maxUnpackedFileBytes);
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
        if (file->is_regular_file()) found.push_back(file->path().lexically_relative(root_).generic_string());
        if (!file->is_directory()) continue;
        // A link back to a folder above would never end.
        ancestors.resize(file.depth() + 1);
        ancestors.push_back(canonical(file->path()));
        if (std::ranges::count(ancestors, ancestors.back()) > 1) file.disable_recursion_pending();
      }
    } catch (const std::filesystem::filesystem_error& fault) {
      throw BadInput(fmt::format("{}: cannot list the folder: {}", root_.string(), fault.code().message()));
    }
    std::ranges::sort(found);
    return found;
  }

 private:
  std::filesystem::path root_;
};

class JarContainer final : public ListableContainer {
 public:
  explicit JarContainer(const std::filesystem::path& path) : path_(path), archive_(open(path), zip_discard) {}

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

 private:
  static zip_t* open(const std::filesystem::path& path) {
    int code = 0;
    if (zip_t* const archive = zip_open(path.c_str(), ZIP_RDONLY, &code)) return archive;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause =
        code == ZIP_ER_NOZIP ? "it is not a jar, or it is cut short" : zip_error_strerror(&error);
    zip_error_fini(&error);
    throw BadInput(fmt::format("{}: cannot read: {}", path.string(), cause));
  }

  std::string path_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_;
  mutable std::mutex mutex_;
};

}  // namespace

std::unique_ptr<ListableContainer> openJarOrFolder(const std::filesystem::path& path) {
  std::error_code ignored;
  if (is_directory(path, ignored)) return std::make_unique<FolderContainer>(path);
  return std::make_unique<JarContainer>(path);
}

}  // namespace jopt
