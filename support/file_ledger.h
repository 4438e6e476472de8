#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace jopt {

/// All that one command reads and is going to write. It refuses an output that would land on an input,
/// whichever of the two is named first, and it knows what the results depend on.
///
/// Each thread has a current ledger, which parallel loops pass on. The functions of files.h report to it, so
/// no reader can forget to. Files are told apart by their real paths. Refusals are BadInput. Thread-safe.
class FileLedger {
 public:
  /// Makes a ledger, or none, current for as long as it lives.
  class Scope {
   public:
    explicit Scope(FileLedger* ledger);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    FileLedger* earlier_;
  };

  enum class Kind { File, AppendedFile, Folder };

  struct Output {
    std::string option;  ///< As in `--json`.
    std::filesystem::path path;
    Kind kind = Kind::File;
    bool replacesInput = false;  ///< The user has asked for that, as by optimizing in place.
    /// A file is there that no earlier run wrote. Inside an input folder, that file is an input.
    bool replacesForeignFile = false;
  };

  /// May be null.
  static FileLedger* current();

  /// A job of a batch has the batch's ledger around it. No two jobs may replace one file, and neither a job
  /// nor the batch may write what another job reads.
  explicit FileLedger(FileLedger* batch = nullptr) : batch_(batch) {}

  /// For a look ahead at a command that is yet to run: reading a stream, which would use it up, is refused.
  void spareStreams() { sparesStreams_ = true; }

  void noteRead(const std::filesystem::path& input);
  /// The result may change once there is a file at this path.
  void noteAbsent(const std::filesystem::path& path);

  void declare(const Output& output);
  /// For a batch, before its jobs run: each of them is to pass over what one of them will write.
  void expectFromJob(const Output& output);
  /// Whether a file or folder inside an input folder is an output, and so is not to be read.
  bool passOver(const std::filesystem::path& path) const;
  /// For a file that an output turns out to consist of, such as a class in a folder.
  void checkPartOf(const std::filesystem::path& output, const std::filesystem::path& part, Kind kind) const;

  /// The real paths of all that was read.
  std::vector<std::filesystem::path> inputs() const;
  /// The files and folders whose change calls for another run. Sorted, and spelled as they were named.
  std::vector<std::filesystem::path> dependencies() const;

 private:
  void checkIsNoInput(const Output& output, const std::filesystem::path& real) const;
  void checkIsClearOfOthers(const Output& output, const std::filesystem::path& real, Kind kind) const;
  void claimForJob(const Output& output, const std::filesystem::path& real);

  FileLedger* batch_;
  bool sparesStreams_ = false;
  mutable std::mutex mutex_;
  // These four go by real paths.
  std::map<std::filesystem::path, std::set<std::filesystem::path>> inputs_;  ///< With their spellings.
  std::map<std::filesystem::path, Output> outputs_;
  std::map<std::filesystem::path, Kind> claimedByJobs_;
  std::set<std::filesystem::path> toPassOver_;
  std::set<std::filesystem::path> foldersOfAbsentFiles_;
};

}  // namespace jopt
