#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/application/application.h"
#include "driver/cli/help.h"
#include "driver/commands/commands.h"
#include "support/error.h"
#include "wcet/certificates/certificate.h"
#include "wcet/wcet.h"

namespace jopt {
namespace {

/// The options that were typed, and the certificate's own for those that were not.
std::vector<std::string> wordsToRebuild(const Arguments& typed, const CertificateFile& certificate) {
  std::vector<std::string> words = applicationWords(typed);
  for (const std::string& word : applicationWords(Arguments(certificate.options(), applicationOptions()))) {
    if (!typed.has(word.substr(2, word.find('=') - 2))) words.push_back(word);
  }
  return words;
}

std::vector<EntryBound> rebuildClaims(Invocation& invocation, const CertificateFile& certificate) {
  Application application(invocation, std::span(invocation.arguments().operands()).subspan(1));
  const auto changed = [](const Error& error) {
    return DemandNotMet(fmt::format("the certificate is not of these classes: {}", error.what()));
  };
  try {
    for (const CertificateFile::Claim& claim : certificate.claims()) {
      application.usage.entries.push_back(application.method(claim.method).ref());
    }
    application.prepare(invocation.diagnostics());
    return boundEntries(application.program, application.target, application.usage, {.certificate = true});
  } catch (const BadInput& error) {
    throw changed(error);
  } catch (const NoBound& error) {
    throw changed(error);
  }
}

void runCheck(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  if (arguments.operands().empty())
    throw BadInput("no certificate is given; `jopt wcet --certificate` writes one");
  const CertificateFile certificate(arguments.resolve(arguments.operands().front()));
  certificate.checkArithmetic();

  std::string verdict =
      "The arithmetic holds. Give the classes too, to confirm that the linear program is theirs.\n";
  if (arguments.operands().size() > 1) {
    std::vector<std::string> words = wordsToRebuild(arguments, certificate);
    const bool isOfThisVersion = certificate.version() == version();
    verdict = fmt::format("The arithmetic holds, and the classes give {}{}{}.\n",
                          isOfThisVersion ? "the same linear program" : "no higher bound in this version",
                          words.empty() ? "" : " with ", fmt::join(words, " "));
    words.emplace_back("--");
    words.insert(words.end(), arguments.operands().begin(), arguments.operands().end());
    Invocation rebuilding(Arguments(words, applicationOptions(), arguments.resolve("")),
                          invocation.console());
    const std::vector<EntryBound> rebuilt = rebuildClaims(rebuilding, certificate);
    isOfThisVersion ? certificate.checkAgainst(rebuilt) : certificate.checkBoundsAgainst(rebuilt);
    rebuilding.flushWarnings();
  }
  for (const CertificateFile::Claim& claim : certificate.claims()) {
    invocation.print(fmt::format("{}: at most {} cycles\n", claim.method, claim.bound));
  }
  invocation.print(verdict);
}

}  // namespace

Command checkCommand() {
  return {.name = "check",
          .synopsis = "CERTIFICATE [INPUT]... [OPTION]...",
          .summary = "Confirm a certificate of bounds, and that it is of these classes.",
          .example = "jopt check step.cert app.jar",
          .options = applicationOptions(),
          .run = runCheck};
}

}  // namespace jopt
