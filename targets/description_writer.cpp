#include "targets/description_writer.h"

#include <fmt/core.h>
#include <tinyxml2.h>

#include "targets/description/description.h"
#include "targets/description/elements.h"

namespace jopt {
namespace {

std::string escapedForXml(const std::string& text) {
  tinyxml2::XMLPrinter printer;
  printer.PushText(text.c_str());
  return printer.CStr();
}

std::string settingXml(const Parameter& parameter) {
  return fmt::format("  <set {}=\"{}\"/>", parameter.name, escapedForXml(parameter.value));
}

}  // namespace

std::string descriptionAsXml(const Target& target) {
  const Description& description = target.description();
  std::string xml = descriptionXml(description.source);
  if (description.settings.empty()) return xml;

  const std::size_t end = xml.rfind("</target>");
  if (end == std::string::npos) return boardTemplateOf(target);
  const Target unchanged = Target::load(description.source);
  std::string settings = "\n";
  for (std::size_t i = 0; i < target.parameters().size(); ++i) {
    if (target.parameters()[i].value != unchanged.parameters()[i].value)
      settings += settingXml(target.parameters()[i]) + "\n";
  }
  return xml.insert(end, settings);
}

std::string boardTemplateOf(const Target& target) {
  std::string xml =
      fmt::format("<target name=\"my-board\" extends=\"{}\">\n", escapedForXml(target.description().source));
  for (const Parameter& parameter : target.parameters()) {
    xml += fmt::format("{:<42} <!-- {} -->\n", settingXml(parameter), parameter.meaning);
  }
  return xml + "</target>\n";
}

}  // namespace jopt
