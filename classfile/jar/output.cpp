#include "classfile/jar/output.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "support/error.h"

namespace jopt {
namespace {

bool isFolderEntry(const Resource& file) {
  return file.name.ends_with('/');
}

bool addToJar(zip_t* archive, const Resource& file) {
  // Noon on 1 February 1980, which exists in every time zone.
  constexpr zip_uint16_t noon = 12 << 11;
  constexpr zip_uint16_t date = 2 << 5 | 1;
  constexpr unsigned compressionLevel = 6;
  zip_source_t* const source = zip_source_buffer(archive, file.bytes.data(), file.bytes.size(), 0);
  const zip_int64_t index = zip_file_add(archive, file.name.c_str(), source, ZIP_FL_ENC_UTF_8);
  if (index < 0) {
    zip_source_free(source);
    return false;
  }
  const zip_uint32_t mode = isFolderEntry(file) ? 040755 : 0100644;
  return zip_file_set_dostime(archive, index, noon, date, 0) == 0 &&
         zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, mode << 16) == 0 &&
         zip_set_file_compression(archive, index, file.bytes.empty() ? ZIP_CM_STORE : ZIP_CM_DEFLATE,
                                  compressionLevel) == 0;
}

std::filesystem::path pathInside(const std::filesystem::path& folder, const std::string& name) {
  const std::filesystem::path relative(name);
  if (relative.is_absolute() || std::count(relative.begin(), relative.end(), "..") > 0) {
    throw BadInput(fmt::format("{}: cannot write {}, which would be outside it", folder.string(), name));
  }
  return folder / relative;
}

}  // namespace

std::string jarOf(const std::vector<Resource>& files) {
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_t* const archive = zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr);
  ensure(archive, "a jar can be made in memory");
  zip_source_keep(buffer.get());
  const auto refused =
      std::ranges::find_if_not(files, [&](const Resource& file) { return addToJar(archive, file); });
  if (refused != files.end() || zip_close(archive) != 0) {
    const bool isBadName =
        refused != files.end() && zip_error_code_zip(zip_get_error(archive)) == ZIP_ER_INVAL;
    const std::string cause =
        isBadName ? fmt::format("the name {} is not UTF-8", refused->name) : zip_strerror(archive);
    zip_discard(archive);
    throw BadInput(fmt::format("cannot make the jar: {}", cause));
  }
  zip_stat_t whole;
  ensure(zip_source_stat(buffer.get(), &whole) == 0 && zip_source_open(buffer.get()) == 0,
         "a jar in memory can be read");
  std::string bytes(whole.size, '\0');
  zip_source_read(buffer.get(), bytes.data(), bytes.size());
  zip_source_close(buffer.get());
  return bytes;
}

FileChanges changesToFolder(const std::filesystem::path& folder, std::vector<Resource> files,
                            const std::vector<std::string>& obsolete) {
  using enum FileChange::Kind;
  FileChanges changes{{.path = folder, .kind = MakeFolder}};
  // First, since a file that is written may have the same name, or one that its file system takes for the
  // same.
  for (const std::string& name : obsolete)
    changes.push_back({.path = pathInside(folder, name), .kind = Remove});
  for (Resource& file : files) {
    changes.push_back(
        {pathInside(folder, file.name), std::move(file.bytes), isFolderEntry(file) ? MakeFolder : Write});
  }
  return changes;
}

}  // namespace jopt
