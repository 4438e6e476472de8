#include "targets/description/elements.h"

#include <fmt/format.h>
#include <tinyxml2.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "support/error.h"
#include "support/files.h"
#include "support/spelling.h"
#include "support/text.h"
#include "targets/description/shipped.h"

namespace jopt {
namespace {

const ShippedDescription* findShipped(std::string_view name) {
  const auto shipped = shippedDescriptions();
  const auto found = std::ranges::find(shipped, name, &ShippedDescription::name);
  return found == shipped.end() ? nullptr : &*found;
}

DescriptionElement copyElement(const tinyxml2::XMLElement& xml, const std::string& source) {
  DescriptionElement element{.tag = xml.Name(), .place = fmt::format("{}:{}", source, xml.GetLineNum())};
  for (const auto* attribute = xml.FirstAttribute(); attribute; attribute = attribute->Next()) {
    if (!isForXmlTools(attribute->Name())) element.attributes[attribute->Name()] = attribute->Value();
  }
  return element;
}

void appendDescription(const std::string& source, DescriptionText& text);

void appendBase(const DescriptionElement& root, const std::string& source, DescriptionText& text) {
  const std::string* base = root.find("extends");
  if (base == nullptr) return;
  if (findShipped(*base)) return appendDescription(*base, text);

  const auto path = std::filesystem::path(source).parent_path() / *base;
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) {
    root.fail(fmt::format("it extends '{}', which is neither a shipped target nor a file", *base));
  }
  for (const auto& file : text.files) {
    if (std::filesystem::equivalent(file, path, ignored))
      root.fail(fmt::format("'{}' extends itself", *base));
  }
  appendDescription(path.string(), text);
}

void appendDescription(const std::string& source, DescriptionText& text) {
  const std::string xml = descriptionXml(source);
  if (!findShipped(source)) text.files.emplace_back(source);

  const auto [root, children] = parseFlatXml(xml, source, "target");
  root.allowOnly({"name", "extends"});

  appendBase(root, source, text);
  text.name = root.find("name") ? root.text("name") : std::filesystem::path(source).stem().string();
  text.elements.insert(text.elements.end(), children.begin(), children.end());
}

}  // namespace

FlatXml parseFlatXml(const std::string& xml, const std::string& source, std::string_view rootTag) {
  tinyxml2::XMLDocument document;
  if (document.Parse(xml.data(), xml.size()) != tinyxml2::XML_SUCCESS || !document.RootElement()) {
    throw BadInput(fmt::format("{}:{}: this is not well-formed XML ({})", source,
                               std::max(document.ErrorLineNum(), 1), document.ErrorName()));
  }
  const tinyxml2::XMLElement& root = *document.RootElement();
  FlatXml flat{copyElement(root, source)};
  if (flat.root.tag != rootTag)
    flat.root.fail(fmt::format("the file starts with <{}>, not <{}>", rootTag, flat.root.tag));
  if (const auto* stray = root.NextSiblingElement())
    copyElement(*stray, source).fail(fmt::format("this is after </{}>", rootTag));
  for (const auto* child = root.FirstChildElement(); child; child = child->NextSiblingElement()) {
    flat.children.push_back(copyElement(*child, source));
    if (child->FirstChildElement() || child->GetText())
      flat.children.back().fail(fmt::format("<{}> takes attributes, and no content", child->Name()));
  }
  return flat;
}

void DescriptionElement::fail(std::string_view problem) const {
  throw BadInput(fmt::format("{}: {}", place, problem));
}

void DescriptionElement::allowOnly(std::initializer_list<std::string_view> names) const {
  for (const auto& [name, value] : attributes) {
    if (name == "if" || name == "unless" || std::ranges::count(names, name) > 0) continue;
    fail(fmt::format("<{}> has no attribute '{}'{}", tag, name,
                     didYouMean(name, std::vector<std::string>(names.begin(), names.end()))));
  }
}

const std::string* DescriptionElement::find(std::string_view attribute) const {
  const auto found = attributes.find(attribute);
  return found == attributes.end() ? nullptr : &found->second;
}

const std::string& DescriptionElement::text(std::string_view attribute) const {
  const std::string* value = find(attribute);
  if (value == nullptr) fail(fmt::format("<{}> needs the attribute '{}'", tag, attribute));
  return *value;
}

std::vector<std::string> DescriptionElement::words(std::string_view attribute) const {
  const std::string* value = find(attribute);
  std::istringstream stream(value ? *value : "");
  return {std::istream_iterator<std::string>(stream), {}};
}

std::size_t DescriptionElement::choice(std::string_view attribute,
                                       std::initializer_list<std::string_view> choices) const {
  const std::string& value = text(attribute);
  const auto* found = std::ranges::find(choices, value);
  if (found == choices.end()) {
    fail(fmt::format("{} is '{}', and must be one of: {}", attribute, value, fmt::join(choices, ", ")));
  }
  return found - choices.begin();
}

bool DescriptionElement::flag(std::string_view attribute) const {
  return find(attribute) != nullptr && choice(attribute, {"no", "yes"}) == 1;
}

DescriptionText readDescriptionText(const std::string& nameOrFile) {
  DescriptionText text;
  appendDescription(nameOrFile, text);
  return text;
}

std::string descriptionXml(const std::string& nameOrFile) {
  if (const ShippedDescription* shipped = findShipped(nameOrFile)) return std::string(shipped->xml);
  if (std::error_code ignored; !std::filesystem::exists(nameOrFile, ignored)) {
    std::vector<std::string> names;
    for (const ShippedDescription& shipped : shippedDescriptions()) names.emplace_back(shipped.name);
    throw BadInput(
        fmt::format("the target '{}' is neither a file nor one of: {}", nameOrFile, fmt::join(names, ", ")));
  }
  return readTextFile(nameOrFile);
}

}  // namespace jopt
