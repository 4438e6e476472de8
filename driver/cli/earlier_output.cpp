#include "driver/cli/earlier_output.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <regex>
#include <string>

#include "classfile/jar/launcher.h"
#include "support/file_ledger.h"
#include "support/files.h"

namespace jopt {
namespace {

/// How each kind of output starts, whatever the inputs and options are, up to where it is plainly jopt's.
bool startsAsOutput(const std::string& start) {
  static const std::array headings{
      // A jar, whose entries are dated noon on 1 February 1980.
      std::regex(R"(PK\x03\x04[^]{6}\x00\x60\x41\x00)"),
      // An image, and its link information.
      std::regex(R"(// An image for JOP, linked by jopt\.)"),
      std::regex(R"((static|bytecode) \S+ \d+\n)"),
      // The JSON of a comparison, bounds, a run, an image and a batch.
      std::regex(R"(\{\n  "format": \d+,\n  "checked": \{\n    "proved": )"),
      std::regex(R"(\{\n  "format": \d+,\n  "target": .*\n  "clock_hertz": )"),
      std::regex(R"(\{\n  "format": \d+,\n  "result": [^]*\n  "exact": )"),
      std::regex(R"(\{\n  "format": \d+,\n  "image_words": )"),
      std::regex(R"(\{\n  "format": \d+,\n  "jobs": \[\n    \{\n      "name": .*\n      "command": )"),
      // A schedule and a timeline.
      std::regex(R"(\{\n  "format": \d+,\n  "utilisation": )"),
      std::regex(R"(\{\n  "traceEvents": \[\n    \{\n      "ph": "M",\n      "pid": 1,\n      "tid": 1,)"),
      // A witness with its report, and a log of devices.
      std::regex(R"(# Inputs found by jopt witness\.)"),
      std::regex(R"(\{\n  "format": \d+,\n  "findings": \[)"),
      std::regex(R"(# Stores to devices, logged by jopt\.)"),
      // A profile, a certificate, a linear program and a depfile.
      std::regex(R"(\{"format": \d+,\n"methods": \[\n)"),
      std::regex(R"(\{"format":\d+,\n"options":\[)"),
      std::regex(R"(\\ \d+ cycles: )"),
      std::regex(R"(\S.*: \\\n  \S)"),
      // Suggested facts.
      std::regex(R"(// Flow facts suggested by jopt\.)"),
      // The page and a graph.
      std::regex(R"(<!DOCTYPE html>\n(<.*>\n)+<title>jopt</title>\n<style>\n)"),
      std::regex(R"(digraph calls \{\n  node \[shape=box, style="filled,rounded", fontname=)"),
      // A batch's CSV and JUnit summaries, and the rows of `wca`.
      std::regex("name,command,status,entry,bound_before,"),
      std::regex(R"(<\?xml .*\n<testsuite name="jopt" )"),
      std::regex("wcet;ipet;"),
  };
  return std::ranges::any_of(headings, [&](const std::regex& heading) {
    return std::regex_search(start, heading, std::regex_constants::match_continuous);
  });
}

}  // namespace

bool isForeignFile(const std::filesystem::path& path) {
  std::error_code absent;
  if (isStream(path) || !is_regular_file(path, absent) || is_empty(path, absent)) return false;
  const auto isOutputFrom = [&](std::streamoff offset) {
    constexpr std::size_t longestHeading = 1024;
    std::string start(longestHeading, '\0');
    std::ifstream file(path, std::ios::binary);
    start.resize(file.seekg(offset).read(start.data(), std::ssize(start)).gcount());
    return startsAsOutput(start);
  };
  const FileLedger::Scope notAnInput(nullptr);
  return !isOutputFrom(0) && !isOutputFrom(std::ssize(launcherOf(path).bytes));
}

}  // namespace jopt
