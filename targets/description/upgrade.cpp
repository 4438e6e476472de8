#include "targets/description/upgrade.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>

namespace jopt {
namespace {

struct OutdatedElement {
  std::string_view tag;
  std::string_view name;
  std::string_view cycles;
  std::string_view corrected = name;  ///< The name of the last such element of `jop`, which overrides it.
};

/// As the first release had them.
constexpr auto outdatedElements = std::to_array<OutdatedElement>({
    {"instruction", "monitorenter", "19"},
    {"instruction", "monitorexit", "20|10"},
    {"instruction", "jopsys_memcpy", "9+r+w"},
    {"handler", "idiv", "2024+2*r"},
    {"handler", "irem", "1530+2*r"},
    {"handler", "lrem", "25612+3*r"},
    {"handler", "ddiv", "14469581+9719*r"},
    {"handler", "drem", "5460949+4437*r"},
    {"handler", "checkcast", "106+6*r"},
    {"handler", "instanceof", "106+6*r"},
    {"handler", "new", "439+18*r+9*w"},
    {"handler", "newarray anewarray", "459+17*r+9*w", "anewarray"},
    {"handler", "multianewarray", "980+26*r+9*w"},
    {"handler", "athrow", "632+27*r"},
});

bool hasAttribute(const DescriptionElement& element, std::string_view attribute, std::string_view value) {
  const std::string* found = element.find(attribute);
  return found != nullptr && *found == value;
}

bool isNamedAs(const DescriptionElement& element, std::string_view tag, std::string_view name) {
  return element.tag == tag && hasAttribute(element, "name", name);
}

}  // namespace

void upgradeFirstRelease(DescriptionText& text) {
  const auto has = [&](std::string_view tag) {
    return std::ranges::count(text.elements, tag, &DescriptionElement::tag) > 0;
  };
  const bool hasReadWait = std::ranges::any_of(
      text.elements, [](const DescriptionElement& element) { return hasAttribute(element, "symbol", "r"); });
  if (!has("image") || has("fault") || !hasReadWait) return;

  const std::vector<DescriptionElement> shipped = readDescriptionText("jop").elements;
  for (const OutdatedElement& outdated : outdatedElements) {
    const auto old = std::ranges::find_if(text.elements, [&](const DescriptionElement& element) {
      return isNamedAs(element, outdated.tag, outdated.name) &&
             hasAttribute(element, "cycles", outdated.cycles);
    });
    if (old == text.elements.end()) continue;
    const auto current =
        std::find_if(shipped.rbegin(), shipped.rend(), [&](const DescriptionElement& element) {
          return isNamedAs(element, outdated.tag, outdated.corrected);
        });
    text.elements.insert(old + 1, *current);
  }
  std::ranges::copy_if(shipped, std::back_inserter(text.elements), [](const DescriptionElement& element) {
    return std::ranges::count(std::array{"fault", "fact", "threads", "scopes", "collector"}, element.tag) !=
               0 ||
           isNamedAs(element, "parameter", "baud") || isNamedAs(element, "parameter", "collections") ||
           isNamedAs(element, "parameter", "fixed-threads") || isNamedAs(element, "parameter", "cores") ||
           isNamedAs(element, "parameter", "slot-cycles") || element.tag == "starts-cores" ||
           (element.tag == "runtime" && element.find("classes"));
  });
}

}  // namespace jopt
