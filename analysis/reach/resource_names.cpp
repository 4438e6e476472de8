#include "analysis/reach/resource_names.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>

#include "classfile/format/module_descriptor.h"
#include "classfile/jar/manifest.h"
#include "support/files.h"
#include "support/modified_utf8.h"
#include "support/properties.h"

namespace jopt {
namespace {

bool isModuleDescriptor(const Resource& resource) {
  return resource.name.ends_with("module-info.class");
}

bool isInClassName(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  return std::isalnum(code) != 0 || code >= 0x80 ||
         std::string_view("_$./").find(letter) != std::string_view::npos;
}

void appendNamesIn(std::string_view text, std::vector<std::string>& names) {
  for (auto end = text.begin(); end != text.end();) {
    const auto begin = std::find_if(end, text.end(), isInClassName);
    end = std::find_if_not(begin, text.end(), isInClassName);
    if (begin == end) break;
    const bool namesArray = begin != text.begin() && begin[-1] == '[' && *begin == 'L';
    names.emplace_back(begin, end);
    if (namesArray) names.emplace_back(begin + 1, end);
  }
}

std::string utf8OfLatin1(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) text += modifiedUtf8Of(byte);
  return text;
}

/// Replaces those of XML's character references, such as `&#228;`, that stand for one of Java's chars.
std::string withCharacterReferencesReplaced(std::string xml) {
  for (std::size_t at = 0; (at = xml.find("&#", at)) != std::string::npos; ++at) {
    const bool isHex = xml[at + 2] == 'x';
    std::uint16_t unit = 0;
    const auto [end, error] =
        std::from_chars(&xml[at + (isHex ? 3 : 2)], xml.data() + xml.size(), unit, isHex ? 16 : 10);
    if (error == std::errc() && *end == ';') xml.replace(at, end + 1 - &xml[at], modifiedUtf8Of(unit));
  }
  return xml;
}

/// What the resource says, if its bytes are taken as `text`.
std::string contentOfResource(const std::string& name, std::string text) {
  if (name == manifestName) return unfoldedManifest(text);
  if (hasExtension(name, ".xml")) return withCharacterReferencesReplaced(std::move(text));
  if (!hasExtension(name, ".properties")) return text;
  std::string entries;
  for (const Property& property : parseProperties(text))
    entries += property.key + '\n' + property.value + '\n';
  return entries;
}

}  // namespace

std::vector<std::string> possibleClassNamesIn(const Resource& resource) {
  const std::string& name = resource.name;
  std::vector<std::string> names;
  if (isModuleDescriptor(resource)) {
    for (const Symbol type : readModuleDescriptor(resource.bytes).classes)
      names.push_back(fromModifiedUtf8(type.view()));
  }
  const bool isSettings =
      name.starts_with("META-INF/") || hasExtension(name, ".properties") || hasExtension(name, ".xml");
  if (!isSettings || name.ends_with(".class")) return names;

  appendNamesIn(std::string_view(name).substr(name.rfind('/') + 1), names);
  // The program decides how it decodes the bytes, so each reading counts. Without its zero bytes, UTF-16 is
  // Latin-1.
  std::string bytes = resource.bytes;
  std::erase(bytes, '\0');
  appendNamesIn(contentOfResource(name, bytes), names);
  if (std::string text = utf8OfLatin1(bytes); text != bytes)
    appendNamesIn(contentOfResource(name, std::move(text)), names);
  return names;
}

std::vector<const Class*> classesWithFileAt(const Program& program, std::string_view path) {
  constexpr std::string_view extension = ".class";
  std::vector<const Class*> classes;
  if (!path.ends_with(extension)) return classes;
  path.remove_suffix(extension.size());
  // A class's name has no dot, so what follows the last `./` or `../` is all that is known of it.
  if (const std::size_t dot = path.rfind("./"); dot != std::string_view::npos) path.remove_prefix(dot + 1);
  const std::string ending = (path.starts_with('/') ? "" : "/") + std::string(path);
  for (const auto& [name, type] : program.classes()) {
    if (('/' + name.str()).ends_with(ending)) classes.push_back(&type);
  }
  return classes;
}

std::vector<Symbol> packagesOfModules(const Program& program) {
  std::vector<Symbol> packages;
  for (const Resource& resource : program.resources()) {
    if (!isModuleDescriptor(resource)) continue;
    for (const Symbol package : readModuleDescriptor(resource.bytes).packages) packages.push_back(package);
  }
  return packages;
}

}  // namespace jopt
