#include "driver/legacy/first_look.h"

#include "driver/legacy/legacy_names.h"

namespace jopt {

FirstLook::FirstLook(Invocation& original, const Options& options, const std::vector<std::string>& words)
    : invocation_(Arguments(words, options, original.arguments().folder()), original.console()) {
  invocation_.outputs().declare(options);
}

Application& FirstLook::application() {
  return application_ ? *application_ : application_.emplace(invocation_);
}

std::vector<std::string> FirstLook::hardwareWords(const LegacyOptions& legacy) {
  std::vector<std::string> words;
  if (!legacy.has("hw-objects")) return words;
  Usage& usage = application().usage;
  for (const std::string& device :
       patternsOfHardwareClasses(application().program, legacy.list("hw-objects"))) {
    words.insert(words.end(), {"--keep=" + device, "--volatile=" + device});
    usage.keepPatterns.push_back(device);
    usage.volatilePatterns.push_back(device);
  }
  return words;
}

}  // namespace jopt
