#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/application/application.h"
#include "driver/legacy/legacy_options.h"

namespace jopt {

/// The program of a drop-in command, for those of its options that cannot be translated without it. It is
/// loaded when it is first asked for. Its warnings are dropped, since the command itself gives them again.
class FirstLook {
 public:
  /// `words` are for a command with these `options`.
  FirstLook(Invocation& original, const Options& options, const std::vector<std::string>& words);

  Invocation& invocation() { return invocation_; }
  Application& application();

  /// For `--hw-objects`: the registers keep their places, and each access stays. It holds for this look too.
  std::vector<std::string> hardwareWords(const LegacyOptions& legacy);

 private:
  Invocation invocation_;
  std::optional<Application> application_;
};

}  // namespace jopt
