#include "driver/commands/job_file.h"

#include <fmt/format.h>
#include <glob.h>
#include <tinyxml2.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "support/error.h"
#include "support/files.h"
#include "support/spelling.h"
#include "support/text.h"

namespace jopt {
namespace {

using tinyxml2::XMLElement;

constexpr std::size_t mostJobs = 100000;

/// A value for each variable of a matrix, in the order of the variables.
using MatrixCell = std::vector<std::pair<std::string, std::string>>;

std::string trimmedTextOf(const XMLElement& element) {
  std::string text;
  for (const tinyxml2::XMLNode* node = element.FirstChild(); node; node = node->NextSibling()) {
    if (node->ToText()) text += node->Value();
  }
  return withoutBlanksAround(std::move(text));
}

/// Relative to `folder`, and sorted.
std::vector<std::string> filesMatching(const std::filesystem::path& folder, const std::string& pattern) {
  const std::string prefix = pattern.starts_with('/') ? "" : (folder / "").string();
  std::string literalPrefix;
  for (const char c : prefix) literalPrefix += c == '/' ? std::string{c} : std::string{'\\', c};
  glob_t found{};
  glob((literalPrefix + pattern).c_str(), 0, nullptr, &found);
  std::vector<std::string> files;
  files.reserve(found.gl_pathc);
  for (std::size_t i = 0; i < found.gl_pathc; ++i) files.emplace_back(found.gl_pathv[i] + prefix.size());
  globfree(&found);
  return files;
}

class JobFileReader {
 public:
  explicit JobFileReader(std::filesystem::path file) : file_(std::move(file)) {}

  std::vector<Job> read() {
    tinyxml2::XMLDocument document;
    if (document.Parse(readTextFile(file_).c_str()) != tinyxml2::XML_SUCCESS) {
      throw BadInput(fmt::format("{}:{}: is not well-formed XML ({})", file_.string(),
                                 std::max(document.ErrorLineNum(), 1), document.ErrorName()));
    }
    const XMLElement* root = document.RootElement();
    if (!root || root->Name() != std::string_view("jobs") || root->NextSiblingElement()) {
      throw BadInput(fmt::format("{}: expected one <jobs> around all else", file_.string()));
    }
    check(*root, {}, {"defaults", "job"});
    defaults_ = childrenOf(*root, "defaults");
    for (const XMLElement* defaults : defaults_) check(*defaults, {"command"}, {"arg", "args"});
    for (const XMLElement* job : childrenOf(*root, "job")) {
      check(*job, {"name", "command"}, {"arg", "args", "vary"});
      for (const MatrixCell& cell : matrixOf(*job)) addJob(*job, cell);
    }
    if (jobs_.empty()) refuse(*root, "there is no <job>");
    return std::move(jobs_);
  }

 private:
  [[noreturn]] void refuse(const tinyxml2::XMLNode& at, std::string_view problem) const {
    throw BadInput(fmt::format("{}:{}: {}", file_.string(), at.GetLineNum(), problem));
  }

  static std::vector<const XMLElement*> childrenOf(const XMLElement& parent, const char* name = nullptr) {
    std::vector<const XMLElement*> children;
    for (auto* child = parent.FirstChildElement(name); child; child = child->NextSiblingElement(name)) {
      children.push_back(child);
    }
    return children;
  }

  void check(const XMLElement& element, const std::vector<std::string>& attributes,
             const std::vector<std::string>& children) const {
    const auto expect = [&](const XMLElement& at, std::string_view kind, std::string_view name,
                            const std::vector<std::string>& known) {
      if (std::ranges::find(known, name) != known.end()) return;
      refuse(at, fmt::format("<{}> has no {} {}{}", element.Name(), kind, name, didYouMean(name, known)));
    };
    for (auto* attribute = element.FirstAttribute(); attribute; attribute = attribute->Next()) {
      if (!isForXmlTools(attribute->Name())) expect(element, "attribute", attribute->Name(), attributes);
    }
    for (const XMLElement* child : childrenOf(element)) expect(*child, "element", child->Name(), children);
    if (!children.empty() && !trimmedTextOf(element).empty()) {
      refuse(element, fmt::format("<{}> holds loose text: {}", element.Name(), trimmedTextOf(element)));
    }
  }

  std::string attribute(const XMLElement& element, const char* name) const {
    const char* value = element.Attribute(name);
    if (!value || *value == '\0') refuse(element, fmt::format("<{}> needs a {}", element.Name(), name));
    return value;
  }

  std::vector<std::string> valuesOf(const XMLElement& vary) const {
    check(vary, {"name", "files"}, {"value"});
    std::vector<std::string> values;
    if (const char* pattern = vary.Attribute("files")) {
      values = filesMatching(file_.parent_path(), pattern);
      if (values.empty()) refuse(vary, fmt::format("no file matches {}", pattern));
    }
    for (const XMLElement* value : childrenOf(vary)) values.push_back(trimmedTextOf(*value));
    if (values.empty()) refuse(vary, "<vary> needs files or a <value>");
    return values;
  }

  std::vector<MatrixCell> matrixOf(const XMLElement& job) const {
    std::vector<MatrixCell> cells(1);
    std::set<std::string> variables;
    for (const XMLElement* vary : childrenOf(job, "vary")) {
      const std::string variable = attribute(*vary, "name");
      if (!variables.insert(variable).second) refuse(*vary, fmt::format("{} is varied twice", variable));
      const std::vector<std::string> values = valuesOf(*vary);
      if (jobs_.size() + cells.size() * values.size() > mostJobs) {
        refuse(*vary, fmt::format("this makes more than {} jobs", mostJobs));
      }
      std::vector<MatrixCell> longer;
      for (const MatrixCell& cell : cells) {
        for (const std::string& value : values) longer.emplace_back(cell).emplace_back(variable, value);
      }
      cells = std::move(longer);
    }
    return cells;
  }

  /// Replaces `${variable}` and `${variable.stem}`.
  std::string substituted(std::string text, const MatrixCell& cell, const XMLElement& at) const {
    std::map<std::string, std::string> values;
    for (const auto& [variable, value] : cell) {
      values["${" + variable + "}"] = value;
      values["${" + variable + ".stem}"] = std::filesystem::path(value).stem();
    }
    for (std::size_t begin = 0; (begin = text.find("${", begin)) != std::string::npos;) {
      const std::string reference =
          text.substr(begin, std::min(text.find('}', begin), text.size()) - begin + 1);
      const auto value = values.find(reference);
      if (value == values.end()) refuse(at, fmt::format("no <vary> of the job gives {}", reference));
      text.replace(begin, reference.size(), value->second);
      begin += value->second.size();
    }
    return text;
  }

  void appendWords(std::vector<std::string>& words, const XMLElement& parent, const MatrixCell& cell) const {
    for (const XMLElement* child : childrenOf(parent)) {
      const std::string_view kind = child->Name();
      if (kind == "vary") continue;
      check(*child, {}, {});
      if (kind == "arg") {
        words.push_back(substituted(trimmedTextOf(*child), cell, *child));
        continue;
      }
      std::istringstream text(trimmedTextOf(*child));
      for (std::string word; text >> word;) words.push_back(substituted(word, cell, *child));
    }
  }

  void addJob(const XMLElement& element, const MatrixCell& cell) {
    const std::string command = attribute(element, "command");
    if (command == "batch") refuse(element, "a job cannot be a batch");
    const std::string pattern = attribute(element, "name");
    Job job{substituted(pattern, cell, element), {.words = {command}, .file = file_}, element.GetLineNum()};
    for (const auto& [variable, value] : cell) {
      const bool isNamed = pattern.find("${" + variable + "}") != std::string::npos ||
                           pattern.find("${" + variable + ".") != std::string::npos;
      if (!isNamed) job.name += " " + value;
    }
    if (!names_.insert(job.name).second) refuse(element, fmt::format("two jobs are named {}", job.name));

    appendWords(job.line.words, element, cell);
    for (const XMLElement* defaults : defaults_) {
      if (!defaults->Attribute("command") || defaults->Attribute("command", command.c_str())) {
        appendWords(job.line.defaults, *defaults, cell);
      }
    }
    jobs_.push_back(std::move(job));
  }

  std::filesystem::path file_;
  std::vector<const XMLElement*> defaults_;
  std::vector<Job> jobs_;
  std::set<std::string> names_;
};

}  // namespace

std::vector<Job> readJobFile(const std::filesystem::path& file) {
  return JobFileReader(file).read();
}

}  // namespace jopt
