#include "classfile/jar/jdk.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "support/error.h"
#include "support/files.h"

namespace jopt {
namespace {

/// A JDK's `lib/modules`. Every JDK and JRE since 9 has one, and its perfect hash table finds a class without
/// the reading of a directory, which for `jmods/` would take longer than a whole analysis.
class RuntimeImage final : public Container {
 public:
  explicit RuntimeImage(const std::filesystem::path& path) : path_(path) {
    namespace ipc = boost::interprocess;
    try {
      region_ = ipc::mapped_region(ipc::file_mapping(path.c_str(), ipc::read_only), ipc::read_only);
    } catch (const ipc::interprocess_exception& fault) {
      throw BadInput(fmt::format("{}: cannot read: {}", path_, fault.what()));
    }
    noteRead(path);
    tableLength_ = word(16);
    if (word(0) != 0xCAFEDADA || word(4) >> 16 != 1 || tableLength_ == 0)
      fail("it is not a run-time image of a known version");
    locations_ = headerBytes + 8 * tableLength_;
    strings_ = locations_ + word(20);
    contents_ = strings_ + word(24);
  }

  std::optional<std::string> read(const std::string& name) const override {
    const std::size_t slash = name.rfind('/');
    if (slash == std::string::npos) return std::nullopt;
    std::string package = name.substr(0, slash);
    std::ranges::replace(package, '/', '.');
    // A package lists its modules, each as a word of flags and the offset of its name.
    const std::optional<Location> modules = find("/packages/" + package);
    for (std::uint64_t offset = 0; modules && offset < (*modules)[Size]; offset += 8) {
      const std::string_view module = text(word(contents_ + (*modules)[Offset] + offset + 4));
      const std::optional<Location> file = find(fmt::format("/{}/{}", module, name));
      if (!file) continue;
      if ((*file)[CompressedSize] != 0) fail("it is compressed; give a JDK that jlink has not compressed");
      return std::string(bytes(contents_ + (*file)[Offset], (*file)[Size]));
    }
    return std::nullopt;
  }

  std::string placeOf(const std::string& name) const override { return path_ + ':' + name; }

 private:
  enum Part { End, Module, Parent, Base, Extension, Offset, CompressedSize, Size };
  using Location = std::array<std::uint64_t, 32>;
  static constexpr std::uint64_t headerBytes = 28;
  static constexpr std::uint32_t hashMultiplier = 0x01000193;

  [[noreturn]] void fail(std::string_view problem) const {
    throw BadInput(fmt::format("{}: {}", path_, problem));
  }

  std::string_view bytes(std::uint64_t offset, std::uint64_t count) const {
    if (offset > region_.get_size() || count > region_.get_size() - offset) fail("it ends too early");
    return {static_cast<const char*>(region_.get_address()) + offset, count};
  }

  std::uint8_t byte(std::uint64_t offset) const { return bytes(offset, 1).front(); }

  std::uint32_t word(std::uint64_t offset) const {
    std::uint32_t value = 0;
    std::memcpy(&value, bytes(offset, sizeof value).data(), sizeof value);
    return value;
  }

  std::string_view text(std::uint64_t offset) const {
    const std::string_view rest = bytes(strings_ + offset, contents_ - strings_ - offset);
    return rest.substr(0, rest.find('\0'));
  }

  std::uint64_t bucketOf(std::string_view name, std::uint32_t hash) const {
    for (const char letter : name) hash = hash * hashMultiplier ^ static_cast<std::uint8_t>(letter);
    return (hash & INT32_MAX) % tableLength_;
  }

  Location locationAt(std::uint64_t offset) const {
    Location location{};
    for (unsigned head = byte(offset++); head >> 3 != End; head = byte(offset++)) {
      std::uint64_t& value = location[head >> 3];
      for (unsigned digit = 0; digit <= (head & 7); ++digit) value = value << 8 | byte(offset++);
    }
    return location;
  }

  std::string nameOf(const Location& location) const {
    const std::string_view parent = text(location[Parent]);
    const std::string_view extension = text(location[Extension]);
    return fmt::format("/{}/{}{}{}{}{}", text(location[Module]), parent, parent.empty() ? "" : "/",
                       text(location[Base]), extension.empty() ? "" : ".", extension);
  }

  std::optional<Location> find(const std::string& name) const {
    const auto redirect = static_cast<std::int32_t>(word(headerBytes + 4 * bucketOf(name, hashMultiplier)));
    if (redirect == 0) return std::nullopt;
    const std::uint64_t bucket = redirect < 0 ? ~redirect : bucketOf(name, redirect);
    const Location location = locationAt(locations_ + word(headerBytes + 4 * (tableLength_ + bucket)));
    return nameOf(location) == name ? std::optional(location) : std::nullopt;
  }

  std::string path_;
  boost::interprocess::mapped_region region_;
  std::uint64_t tableLength_ = 0;
  std::uint64_t locations_ = 0;
  std::uint64_t strings_ = 0;
  std::uint64_t contents_ = 0;
};

std::optional<std::filesystem::path> jdkClassesIn(const std::filesystem::path& home) {
  std::error_code ignored;
  for (const char* const file : {"lib/modules", "jre/lib/rt.jar", "lib/rt.jar"}) {
    if (is_regular_file(home / file, ignored)) return home / file;
  }
  return std::nullopt;
}

}  // namespace

std::unique_ptr<Container> openJdk(const std::filesystem::path& home) {
  const std::optional<std::filesystem::path> classes = jdkClassesIn(home);
  if (!classes) return nullptr;
  if (classes->extension() == ".jar") return openJarOrFolder(*classes);
  return std::make_unique<RuntimeImage>(*classes);
}

std::optional<std::filesystem::path> findJdkHome() {
  if (const char* const home = std::getenv("JAVA_HOME"); home && *home) {
    if (jdkClassesIn(home)) return home;
    throw BadInput(fmt::format("JAVA_HOME is {}, where there is no JDK", home));
  }
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::error_code error;
    std::filesystem::path home =
        canonical(std::filesystem::path(folder) / "java", error).parent_path().parent_path();
    if (!error && jdkClassesIn(home)) return home;
  }
  return std::nullopt;
}

}  // namespace jopt
