#pragma once

#include <filesystem>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

namespace jopt {

/// One child of a description's `<target>`. Each member that can fail throws BadInput with its place.
struct DescriptionElement {
  std::string tag;
  std::map<std::string, std::string, std::less<>> attributes;
  std::string place;  ///< `board.xml:3`.

  [[noreturn]] void fail(std::string_view problem) const;
  /// Refuses attributes other than these, and `if` and `unless`.
  void allowOnly(std::initializer_list<std::string_view> names) const;

  const std::string* find(std::string_view attribute) const;
  const std::string& text(std::string_view attribute) const;
  /// The words of an attribute. None if it is absent.
  std::vector<std::string> words(std::string_view attribute) const;
  /// The position of the attribute's value among `choices`.
  std::size_t choice(std::string_view attribute, std::initializer_list<std::string_view> choices) const;
  /// A `yes` or `no`. False if it is absent.
  bool flag(std::string_view attribute) const;
};

/// A file whose elements have only attributes, but for the root.
struct FlatXml {
  DescriptionElement root;
  std::vector<DescriptionElement> children;
};

/// `source` is the name for messages.
FlatXml parseFlatXml(const std::string& xml, const std::string& source, std::string_view rootTag);

/// A description, with the elements of those that it extends before its own.
struct DescriptionText {
  std::string name;
  std::vector<DescriptionElement> elements;
  std::vector<std::filesystem::path> files;
};

DescriptionText readDescriptionText(const std::string& nameOrFile);

/// The XML of a shipped description or a file, without what it extends.
std::string descriptionXml(const std::string& nameOrFile);

}  // namespace jopt
