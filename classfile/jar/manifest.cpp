#include "classfile/jar/manifest.h"

#include <algorithm>
#include <vector>

#include "support/text.h"

namespace jopt {
namespace {

struct ManifestHeader {
  std::string text;     ///< With its continuation lines joined.
  std::string written;  ///< In its lines.
};

using ManifestSection = std::vector<ManifestHeader>;

std::vector<ManifestSection> manifestSections(std::string_view manifest) {
  if (manifest.starts_with("\xEF\xBB\xBF")) manifest.remove_prefix(3);
  std::vector<ManifestSection> sections(1);
  while (!manifest.empty()) {
    const std::string_view line = manifest.substr(0, manifest.find_first_of("\r\n"));
    const std::size_t length = line.size() + (manifest.substr(line.size()).starts_with("\r\n") ? 2 : 1);
    manifest.remove_prefix(std::min(length, manifest.size()));
    const std::string written = std::string(line) + "\r\n";
    ManifestSection& section = sections.back();
    if (line.empty()) {
      sections.emplace_back();
    } else if (line.starts_with(' ') && !section.empty()) {
      section.back().text += line.substr(1);
      section.back().written += written;
    } else {
      section.push_back({std::string(line), written});
    }
  }
  return sections;
}

std::string manifestText(const std::vector<ManifestSection>& sections) {
  std::string text;
  for (const ManifestSection& section : sections) {
    for (const ManifestHeader& header : section) text += header.written;
    if (!section.empty()) text += "\r\n";
  }
  return text;
}

std::string lowerCaseKeyOf(const ManifestHeader& header) {
  return inLowerCase(header.text.substr(0, header.text.find(':')));
}

}  // namespace

bool isManifest(std::string_view name) {
  return inLowerCase(name) == inLowerCase(manifestName);
}

std::string unfoldedManifest(std::string_view manifest) {
  std::string text;
  for (const ManifestSection& section : manifestSections(manifest)) {
    for (const ManifestHeader& header : section) text += header.text + '\n';
  }
  return text;
}

std::string manifestValue(std::string_view manifest, std::string_view key) {
  const std::vector<ManifestSection> sections = manifestSections(manifest);
  std::string value;
  for (const ManifestHeader& header : sections.front()) {
    if (inLowerCase(header.text).starts_with(inLowerCase(key) + ':'))
      value = header.text.substr(key.size() + 1);
  }
  return withoutBlanksAround(value);
}

std::string mergedManifest(std::string_view first, std::string_view later) {
  std::vector<ManifestSection> sections = manifestSections(first);
  const std::size_t headerCount = sections.front().size();
  const ManifestSection laterHeaders = manifestSections(later).front();
  for (const ManifestHeader& header : laterHeaders) {
    const std::string key = lowerCaseKeyOf(header);
    if ((key == "main-class" || key == "multi-release") && manifestValue(first, key).empty())
      sections.front().push_back(header);
  }
  return sections.front().size() == headerCount ? std::string(first) : manifestText(sections);
}

bool isSignatureFile(std::string_view name) {
  const std::string lower = inLowerCase(name);
  if (!lower.starts_with("meta-inf/") || std::ranges::count(lower, '/') != 1) return false;
  return lower.starts_with("meta-inf/sig-") || lower.ends_with(".sf") || lower.ends_with(".rsa") ||
         lower.ends_with(".dsa") || lower.ends_with(".ec");
}

std::string withoutDigests(std::string_view manifest) {
  std::vector<ManifestSection> kept;
  for (ManifestSection& section : manifestSections(manifest)) {
    std::erase_if(section,
                  [](const ManifestHeader& header) { return lowerCaseKeyOf(header).ends_with("-digest"); });
    // Each section but the main one starts with the name of its file.
    if (kept.empty() || section.size() > 1) kept.push_back(std::move(section));
  }
  return manifestText(kept);
}

}  // namespace jopt
