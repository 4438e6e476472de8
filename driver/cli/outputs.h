#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "driver/cli/arguments.h"
#include "driver/cli/console.h"
#include "support/file_changes.h"

namespace jopt {

/// What a command writes. Each output is declared before the work, so that one which would land on an input
/// is refused then. Its content waits here until the command ends, and then all appear together. Throws
/// BadInput.
class Outputs {
 public:
  enum class Shape { File, AppendedFile, Jar, Folder };

  Outputs(const Arguments& arguments, Console& console) : arguments_(arguments), console_(console) {}

  /// Declares the files that the given options name.
  void declare(const Options& options);
  /// For the parts of a program or an image; see Writes::Program.
  void declare(std::string_view option, const std::filesystem::path& path, Shape shape,
               bool replacesInput = false);

  /// Whether an option such as `--json -` takes standard output for itself.
  bool takeStandardOutput() const { return !standardOutputOption_.empty(); }

  /// Refuses now what would be refused when changes to these paths are delivered.
  void checkAhead(std::string_view option, const FileChanges& changes) const;
  /// Refuses now a depfile that cannot name its target, or what has been read so far.
  void checkDepfileAhead() const;

  void add(std::string_view option, std::string content);
  /// The first change is to the path that the option names.
  void add(std::string_view option, FileChanges changes);

  /// Writes all, with the depfile if one is asked for.
  void deliver();
  /// For a command whose demand was not met: writes the reports, which show why. A report that is the
  /// depfile's target would pass for up to date, so that depfile is written too, and says that it is not.
  void deliverReports();

 private:
  struct Pending {
    std::string option;
    FileChanges changes;
  };

  void declareStandardOutput(std::string_view option);
  const Pending* targetOfRule() const;
  void checkPart(std::string_view option, const FileChange& change) const;
  void write();

  const Arguments& arguments_;
  Console& console_;
  std::map<std::string, Writes, std::less<>> declared_;
  std::string standardOutputOption_;
  std::vector<Pending> pending_;
};

}  // namespace jopt
