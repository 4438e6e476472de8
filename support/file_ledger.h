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

  struct Output {
    std::string option;  ///< As in `--json`.
    std::filesystem::path path;
    bool replacesInput = false;  ///< The user has asked for that, as by optimizing in place.
  };

  /// May be null.
  static FileLedger* current();

  /// A job of a batch has the batch's ledger around it. No two jobs may write one file, and the batch may not
  /// write what a job reads.
  explicit FileLedger(FileLedger* batch = nullptr) : batch_(batch) {}

  void noteRead(const std::filesystem::path& input);
  /// The result may change once there is a file at this path.
  void noteAbsent(const std::filesystem::path& path);

  void declare(const Output& output);
  /// Whether a file or folder inside an input folder is an output, and so is not to be read.
  bool passOver(const std::filesystem::path& path);
  bool wasPassedOver(const std::filesystem::path& output) const;
  /// For a file that an output turns out to consist of, such as a class in a folder.
  void checkPartOf(const std::filesystem::path& output, const std::filesystem::path& part) const;

  /// The files and folders whose change calls for another run. Sorted, and spelled as they were named.
  std::vector<std::filesystem::path> dependencies() const;

 private:
  void checkIsNoInput(const Output& output, const std::filesystem::path& real) const;
  void claimForJob(const Output& output, const std::filesystem::path& real);

  FileLedger* batch_;
  mutable std::mutex mutex_;
  // These four go by real paths.
  std::map<std::filesystem::path, std::set<std::filesystem::path>> inputs_;  ///< With their spellings.
  std::map<std::filesystem::path, Output> outputs_;
  std::set<std::filesystem::path> outputsOfJobs_;
  std::set<std::filesystem::path> passedOver_;
  std::set<std::filesystem::path> foldersOfAbsentFiles_;
};

}  // namespace jopt
