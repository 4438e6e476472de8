#include "report/batch_summary.h"

#include <fmt/format.h>
#include <tinyxml2.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <optional>

#include "report/json.h"
#include "report/numbers.h"
#include "report/table.h"

namespace jopt {
namespace {

/// One entry or task of a job, or the job itself if it has none.
struct BatchRow {
  const JobOutcome* job;
  std::string entry;
  /// The bound before, the bound, the deadline, the observed maximum, and the code size before and after.
  std::array<std::optional<std::uint64_t>, 6> figures;
};

std::vector<BatchRow> batchRowsOf(std::span<const JobOutcome> jobs) {
  const auto figure = [](const Json& object, const char* key) -> std::optional<std::uint64_t> {
    return object.contains(key) && object[key].is_number() ? std::optional(object[key].get<std::uint64_t>())
                                                           : std::nullopt;
  };
  std::vector<BatchRow> rows;
  for (const JobOutcome& job : jobs) {
    const Json report = job.report.empty() ? Json::object() : Json::parse(job.report);
    const auto add = [&](const Json& part, const char* bound, const char* observed) {
      rows.push_back({&job,
                      part.value("method", ""),
                      {figure(part, "bound_before"), figure(part, bound), figure(part, "deadline"),
                       figure(part, observed), figure(report.value("code_size", Json()), "before"),
                       figure(report, "code_bytes")}});
    };
    const std::size_t earlier = rows.size();
    for (const Json& entry : report.value("entries", Json::array()))
      add(entry, "bound", job.command == "witness" ? "observed" : "max_cycles");
    // It is the response of a task that is held against its deadline.
    for (const Json& task : report.value("tasks", Json::array())) {
      if (task.contains("response") || task.contains("max_response")) add(task, "response", "max_response");
    }
    if (rows.size() == earlier) add(Json::object(), "bound", "observed");
  }
  return rows;
}

/// The first line of the error, which follows any warnings.
std::string failureOf(const JobOutcome& job) {
  if (job.status == ExitStatus::Done) return {};
  const std::string_view lead =
      job.status == ExitStatus::InternalFault ? "jopt: internal fault: " : "jopt: error: ";
  const std::size_t found = job.messages.find(lead);
  const std::size_t begin = found == std::string::npos ? 0 : found + lead.size();
  return job.messages.substr(begin, job.messages.find('\n', begin) - begin);
}

/// Whether a spreadsheet would run the text as a formula, or show it changed into a number or a date.
bool spreadsheetWouldInterpret(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  if (text.find_first_of("=+-@\t\r") == 0) return true;
  const auto consistsOf = [&](std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
  };
  const bool isPlainNumber =
      consistsOf("0123456789") && text.size() < 12 && (text == "0" || !text.starts_with('0'));
  return !isPlainNumber && text.find_first_of("0123456789.") == 0 && consistsOf("0123456789.,-/:%eE ");
}

std::string csvText(std::string_view text) {
  std::string cell = spreadsheetWouldInterpret(text) ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell.find_first_of(",;\"\n\r\t") == std::string::npos ? cell : '"' + cell + '"';
}

/// XML can hold neither broken UTF-8 nor most control characters, not even escaped.
std::string xmlText(const std::string& text) {
  std::string valid = Json::parse(toText(Json(text)));
  std::ranges::replace_if(
      valid, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\r' && c != '\t'; }, '?');
  for (const char* const noCharacter : {"\uFFFE", "\uFFFF"}) boost::replace_all(valid, noCharacter, "\uFFFD");
  return valid;
}

void printTestCase(tinyxml2::XMLPrinter& xml, const JobOutcome& job, bool isError) {
  const auto printText = [&](const char* element, const std::string& text) {
    if (text.empty()) return;
    xml.OpenElement(element);
    xml.PushText(xmlText(text).c_str());
    xml.CloseElement();
  };
  xml.OpenElement("testcase");
  xml.PushAttribute("name", xmlText(job.name).c_str());
  xml.PushAttribute("classname", xmlText("jopt." + job.command).c_str());
  xml.PushAttribute("time", fmt::format("{:.3f}", job.seconds).c_str());
  if (job.status != ExitStatus::Done) {
    xml.OpenElement(isError ? "error" : "failure");
    xml.PushAttribute("type", std::string(verdictOf(job.status)).c_str());
    xml.PushAttribute("message", xmlText(failureOf(job)).c_str());
    xml.CloseElement();
  }
  printText("system-out", job.output);
  printText("system-err", job.messages);
  xml.CloseElement();
}

}  // namespace

std::string_view verdictOf(ExitStatus status) {
  switch (status) {
    case ExitStatus::Done: return "done";
    case ExitStatus::DemandNotMet: return "demand not met";
    case ExitStatus::BadInput: return "bad input";
    case ExitStatus::NoBound: return "no bound";
    case ExitStatus::InternalFault: break;
  }
  return "fault in jopt";
}

std::string batchTable(std::span<const JobOutcome> jobs) {
  Table table(
      {"Job", "Status", "Entry", ">Before", ">Bound", ">Deadline", ">Observed", ">Bytes before", ">Bytes"});
  for (const BatchRow& row : batchRowsOf(jobs)) {
    std::vector<std::string> cells{row.job->name, std::string(verdictOf(row.job->status)), row.entry};
    for (const auto& figure : row.figures) cells.push_back(figure ? withSeparators(*figure) : "");
    table.add(std::move(cells));
  }
  return table.text();
}

std::string batchDocument(std::span<const JobOutcome> jobs) {
  Json document = newDocument();
  for (const JobOutcome& job : jobs) {
    document["jobs"].push_back({{"name", job.name},
                                {"command", job.command},
                                {"status", static_cast<int>(job.status)},
                                {"messages", job.messages},
                                {"report", job.report.empty() ? Json() : Json::parse(job.report)}});
  }
  return toText(document);
}

std::string batchCsv(std::span<const JobOutcome> jobs) {
  std::string csv =
      "name,command,status,entry,bound_before,bound,deadline,max_cycles,size_before,size,message\r\n";
  for (const auto& [job, entry, figures] : batchRowsOf(jobs)) {
    csv += fmt::format("{},{},{},{},", csvText(job->name), csvText(job->command),
                       static_cast<int>(job->status), csvText(entry));
    for (const auto& figure : figures) csv += (figure ? std::to_string(*figure) : "") + ',';
    csv += csvText(failureOf(*job)) + "\r\n";
  }
  return csv;
}

std::string batchJunit(std::span<const JobOutcome> jobs) {
  const auto isError = [](const JobOutcome& job) { return job.status == ExitStatus::InternalFault; };
  const std::int64_t errors = std::ranges::count_if(jobs, isError);
  const std::int64_t done = std::ranges::count(jobs, ExitStatus::Done, &JobOutcome::status);
  tinyxml2::XMLPrinter xml;
  xml.PushDeclaration(R"(xml version="1.0" encoding="UTF-8")");
  xml.OpenElement("testsuite");
  xml.PushAttribute("name", "jopt");
  xml.PushAttribute("tests", std::uint64_t{jobs.size()});
  xml.PushAttribute("failures", std::ssize(jobs) - done - errors);
  xml.PushAttribute("errors", errors);
  for (const JobOutcome& job : jobs) printTestCase(xml, job, isError(job));
  xml.CloseElement();
  // A parser would take a bare carriage return for a line feed.
  return boost::replace_all_copy(std::string(xml.CStr()), "\r", "&#13;");
}

}  // namespace jopt
