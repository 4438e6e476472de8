#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// The one way out. Failures are BadInput, and name the file and the cause.
namespace jopt {

struct FileChange {
  enum class Kind {
    Write,
    WriteExecutable,  ///< If the file is new, it can be run.
    Append,           ///< Other processes may append to the file at the same time.
    MakeFolder,
    Remove,
  };

  std::filesystem::path path;
  std::string content;
  Kind kind = Kind::Write;
};

using FileChanges = std::vector<FileChange>;

/// Makes all the changes, or none. It makes the folders on the way, and writes through links. A file that is
/// replaced keeps its mode, and a reader sees either all the old content or all the new.
void applyChanges(const FileChanges& changes);

/// Fails as applyChanges would fail to write the content, and changes nothing.
void rehearseChanges(const FileChanges& changes);

/// Refuses a path that can plainly not become a file, or a folder if `isFolder`. It writes nothing.
void checkCanBeMade(const std::filesystem::path& path, bool isFolder);

/// For a path of which isStream holds. It may wait for a reader, and cannot be taken back.
void writeToStream(const std::filesystem::path& path, std::string_view content);

/// Whether the file is one that applyChanges has under way, in this process or another.
bool isDraft(const std::filesystem::path& path);

}  // namespace jopt
