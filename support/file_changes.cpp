#include "support/file_changes.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <memory>
#include <mutex>
#include <optional>
#include <random>

#include "support/error.h"
#include "support/files.h"

namespace jopt {
namespace {

constexpr std::string_view draftPrefix = ".jopt-draft-";

[[noreturn]] void cannotWrite(const std::filesystem::path& path, std::string_view cause) {
  throw BadInput(fmt::format("{}: cannot write: {}", path.string(), cause));
}

/// Takes the result of a system call.
void checkWritten(const std::filesystem::path& path, std::int64_t result) {
  if (result < 0) cannotWrite(path, std::strerror(errno));
}

void writeAndClose(const std::filesystem::path& path, int descriptor, std::string_view content) {
  checkWritten(path, descriptor);
  while (!content.empty()) {
    const ssize_t count = write(descriptor, content.data(), content.size());
    if (count < 0) {
      const std::string cause = std::strerror(errno);
      close(descriptor);
      cannotWrite(path, cause);
    }
    content.remove_prefix(count);
  }
  checkWritten(path, close(descriptor));
}

/// Adds all of the content or none. The lock keeps other runs from adding theirs behind a part that must go.
void appendWhole(const std::filesystem::path& path, std::string_view content) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "a"), std::fclose);
  if (!file) cannotWrite(path, std::strerror(errno));
  const int descriptor = fileno(file.get());
  flock(descriptor, LOCK_EX);
  const off_t end = lseek(descriptor, 0, SEEK_END);
  try {
    writeAndClose(path, dup(descriptor), content);
  } catch (const BadInput&) {
    checkWritten(path, ftruncate(descriptor, end));
    throw;
  }
}

/// Writes each file as a draft beside its place, and then renames the drafts. The old files are kept under
/// other names until all have been renamed. If it ends before that, it puts all back.
class Transaction {
 public:
  Transaction() = default;
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  ~Transaction() {
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) undo(*step);
    for (auto folder = newFolders_.rbegin(); folder != newFolders_.rend(); ++folder) rmdir(folder->c_str());
  }

  void prepare(const FileChange& change) {
    const std::filesystem::path& path = change.path;
    if (change.kind == FileChange::Kind::Remove) {
      if (std::error_code absent; is_regular_file(path, absent)) steps_.push_back({path, path});
      return;
    }
    const bool isFolder = change.kind == FileChange::Kind::MakeFolder;
    checkCanBeMade(path, isFolder);
    const std::filesystem::path place = realPathOf(path);
    makeFolder(isFolder ? place : place.parent_path(), path);
    results_.push_back(place);
    if (isFolder) return;
    if (change.kind == FileChange::Kind::Append) return additions_.push_back(change);

    const Step& step = steps_.emplace_back(Step{path, place, unusedNameBeside(place)});
    struct stat old{};
    const bool replaces = stat(place.c_str(), &old) == 0;
    const mode_t newMode = change.kind == FileChange::Kind::WriteExecutable ? 0777 : 0666;
    writeAndClose(path, open(step.draft.c_str(), O_WRONLY | O_CREAT | O_EXCL, replaces ? 0600 : newMode),
                  change.content);
    if (replaces) checkWritten(path, chmod(step.draft.c_str(), old.st_mode & ACCESSPERMS));
  }

  void commit() {
    for (Step& step : steps_) perform(step);
    // Last, since another run may add to the file at once, and then this cannot be taken back.
    for (const FileChange& addition : additions_) appendWhole(addition.path, addition.content);
    for (const Step& step : steps_) unlink(step.old.c_str());
    steps_.clear();
    newFolders_.clear();
    // Renaming has changed the folders, and an output must not look older than a folder that it depends on.
    for (const std::filesystem::path& result : results_) utimensat(AT_FDCWD, result.c_str(), nullptr, 0);
  }

 private:
  struct Step {
    std::filesystem::path named;  ///< For messages.
    std::filesystem::path place;
    std::filesystem::path draft;  ///< Empty if the file is to go.
    std::filesystem::path old;    ///< Where what was at the place is kept, if there was anything.
    bool isDone = false;
  };

  std::filesystem::path unusedNameBeside(const std::filesystem::path& place) {
    return place.parent_path() / fmt::format("{}{:x}", draftPrefix, names_());
  }

  void makeFolder(const std::filesystem::path& folder, const std::filesystem::path& named) {
    if (std::error_code absent; is_directory(folder, absent)) return;
    makeFolder(folder.parent_path(), named);
    if (mkdir(folder.c_str(), 0777) == 0) return newFolders_.push_back(folder);
    if (errno != EEXIST) cannotWrite(named, std::strerror(errno));
  }

  void perform(Step& step) {
    // A later change may have made a folder here.
    checkCanBeMade(step.named, false);
    const char* const place = step.place.c_str();
    if (access(place, F_OK) == 0) {
      step.old = unusedNameBeside(step.place);
      // With a second link the place is never empty, but not every file system has links.
      const bool isLinked = !step.draft.empty() && link(place, step.old.c_str()) == 0;
      if (!isLinked) checkWritten(step.named, rename(place, step.old.c_str()));
    }
    if (!step.draft.empty()) checkWritten(step.named, rename(step.draft.c_str(), place));
    step.isDone = true;
  }

  static void undo(const Step& step) {
    unlink(step.draft.c_str());
    if (step.old.empty()) {
      if (step.isDone) unlink(step.place.c_str());
    } else if (rename(step.old.c_str(), step.place.c_str()) == 0) {
      unlink(step.old.c_str());  // It stays if both are links to one file.
    }
  }

  // One at a time, or a job that fails could take away a new folder that another is about to write to.
  static inline std::mutex mutex;
  const std::scoped_lock<std::mutex> lock_{mutex};
  std::mt19937_64 names_{std::random_device()()};
  std::vector<Step> steps_;
  FileChanges additions_;
  std::vector<std::filesystem::path> newFolders_;
  std::vector<std::filesystem::path> results_;
};

}  // namespace

void applyChanges(const FileChanges& changes) {
  Transaction transaction;
  for (const FileChange& change : changes) transaction.prepare(change);
  transaction.commit();
}

void rehearseChanges(const FileChanges& changes) {
  Transaction transaction;
  for (const FileChange& change : changes) transaction.prepare(change);
}

void checkCanBeMade(const std::filesystem::path& path, bool isFolder) {
  if (path.empty()) throw BadInput("the name of an output is empty");
  std::error_code error;
  const std::filesystem::file_status found = status(path, error);
  if (!status_known(found)) cannotWrite(path, error.message());
  if (!isFolder && (is_directory(found) || !path.has_filename())) cannotWrite(path, "it is a folder");
  if (isFolder && exists(found) && !is_directory(found)) cannotWrite(path, "it is not a folder");
  const std::filesystem::path above = nearestExisting(path.parent_path());
  if (!is_directory(above, error)) cannotWrite(path, fmt::format("{} is not a folder", above.string()));
}

void writeToStream(const std::filesystem::path& path, std::string_view content) {
  const std::optional<int> descriptor = descriptorNamedBy(path);
  writeAndClose(path, descriptor ? dup(*descriptor) : open(path.c_str(), O_WRONLY | O_APPEND | O_NOCTTY),
                content);
}

bool isDraft(const std::filesystem::path& path) {
  return path.filename().native().starts_with(draftPrefix);
}

}  // namespace jopt
