#pragma once

#include "targets/description/elements.h"
#include "targets/description/formula.h"
#include "targets/description/properties.h"

namespace jopt {

/// The values of a description's parameters, after its `<set>` elements and the user's settings.
class ParameterValues {
 public:
  /// Throws BadInput for an unknown name or a value that its parameter does not admit.
  ParameterValues(const DescriptionText& text, const std::vector<std::string>& settings);

  bool has(std::string_view name) const;
  std::uint64_t number(std::string_view name) const;
  const std::string& word(std::string_view name) const;
  /// Whether the element's `if` and `unless` let it apply.
  bool admit(const DescriptionElement& element) const;
  /// Throws BadInput with the place where the parameter got its value.
  [[noreturn]] void refuse(std::string_view name, std::string_view problem) const;

  /// The numbers that formulas can name.
  Formula::Values symbols() const;
  std::vector<Parameter> list() const;

 private:
  struct Entry {
    const DescriptionElement* declaration;
    std::string value;
    std::string place;
    std::uint64_t number = 0;
  };

  void declare(const DescriptionElement& declaration);
  void assign(std::string_view name, std::string_view value, const std::string& place);
  std::size_t indexOf(std::string_view name, std::string_view place) const;
  static void check(Entry& entry);

  std::string targetName_;
  std::vector<Entry> entries_;
};

}  // namespace jopt
