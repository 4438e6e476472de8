#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jopt {

/// What becomes of the file that an option names.
enum class Writes {
  Nothing,
  Product,  ///< It is written only if the command succeeds.
  Report,   ///< It is also written if a demand is not met, since it shows why.
  Rows,     ///< A product that is appended to the file.
  Program,  ///< A product that may be several files, which a ProgramOutput declares.
};

struct Option {
  std::string_view name;   ///< Without the dashes.
  std::string_view value;  ///< What the help calls its value, such as `FILE`. Empty for a flag.
  std::string_view help;
  bool repeats = false;
  char letter = 0;
  Writes writes = Writes::Nothing;
  std::string_view updates;  ///< An option whose file is read, and which this output may replace.
};

constexpr Option fileOption(std::string_view name, Writes writes, std::string_view help) {
  return {.name = name, .value = "FILE", .help = help, .writes = writes};
}

using Options = std::vector<Option>;

Options operator+(Options first, const Options& second);

/// A parsed command line. Whatever is wrong with it is thrown as BadInput.
class Arguments {
 public:
  /// Relative paths start at `folder`, or at the working folder if that is empty.
  Arguments(const std::vector<std::string>& words, const Options& options, std::filesystem::path folder = {});

  /// Adds the operands and the repeatable options of `defaults`, and its other options where they are absent.
  void addDefaults(const Arguments& defaults, const Options& options);

  /// The words that belong to no option.
  const std::vector<std::string>& operands() const { return operands_; }

  bool has(std::string_view option) const { return values_.contains(option); }
  void require(std::string_view option) const;
  std::vector<std::string> values(std::string_view option) const;
  std::optional<std::string> value(std::string_view option) const;
  std::optional<std::uint64_t> number(std::string_view option) const;
  /// One of `choices`, and the first if the option is absent.
  std::string_view choice(std::string_view option, const std::vector<std::string_view>& choices) const;

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path resolve(std::string_view path) const { return folder_ / path; }
  std::optional<std::filesystem::path> path(std::string_view option) const;
  std::vector<std::filesystem::path> paths(std::string_view option) const;
  /// As paths, where each value may also list several with `:` between them.
  std::vector<std::filesystem::path> searchPath(std::string_view option) const;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
  std::vector<std::string> operands_;
  std::filesystem::path folder_;
};

/// The parts of `text` between the separators, without the empty ones.
std::vector<std::string> splitAt(std::string_view text, char separator);

}  // namespace jopt
