#include "report/stack_trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "classfile/model/line_table.h"
#include "support/modified_utf8.h"

namespace jopt {
namespace {

struct TraceFrame {
  std::string lead;  ///< Up to the class's name, with any loader and module.
  Symbol className;
  Symbol method;
  std::string line;
  std::string rest;
};

std::optional<TraceFrame> traceFrameIn(const std::string& text) {
  const std::size_t open = text.find('(', text.rfind("at "));
  const std::size_t close = text.find(')', open);
  if (close == std::string::npos) return std::nullopt;
  const std::size_t begin = text.find_last_of(" /", open) + 1;
  const std::size_t dot = text.rfind('.', open);
  const std::size_t colon = text.find(':', open);
  if (dot == std::string::npos || dot < begin || colon > close) return std::nullopt;
  std::string className = text.substr(begin, dot - begin);
  std::ranges::replace(className, '.', '/');
  return TraceFrame{text.substr(0, begin), Symbol(toModifiedUtf8(className)),
                    Symbol(toModifiedUtf8(text.substr(dot + 1, open - dot - 1))),
                    text.substr(colon + 1, close - colon - 1), text.substr(close + 1)};
}

Origin originOfFrame(const Program& program, const TraceFrame& frame) {
  const Class* type = program.classes().find(frame.className);
  if (!type) return {};
  const LineTable lines(*type);
  for (const Method& method : type->methods) {
    if (method.name != frame.method || !method.code) continue;
    for (const Instruction& instruction : method.code->instructions) {
      if (std::to_string(lines.lineOf(method, instruction.origin)) == frame.line) return instruction.origin;
    }
  }
  return {};
}

std::string sourceOfFrame(Origin origin) {
  const std::string file = origin.file().empty() ? "Unknown Source" : fromModifiedUtf8(origin.file().view());
  return origin.line() == 0 ? file : fmt::format("{}:{}", file, origin.line());
}

}  // namespace

std::string retraced(const Program& optimized, std::string_view trace) {
  std::string result;
  std::istringstream lines{std::string(trace)};
  for (std::string line; std::getline(lines, line);) {
    const std::optional<TraceFrame> frame = traceFrameIn(line);
    Origin origin = frame ? originOfFrame(optimized, *frame) : Origin();
    if (!origin.known()) result += line + '\n';
    for (; origin.known(); origin = origin.caller()) {
      result += fmt::format("{}{}({}){}\n", frame->lead, displayName(origin.method()), sourceOfFrame(origin),
                            frame->rest);
    }
  }
  return result;
}

}  // namespace jopt
