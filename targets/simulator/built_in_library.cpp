#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "classfile/model/descriptor.h"
#include "targets/simulator/machine.h"

// Without JOP's runtime, the JDK gives only signatures, and the supplement the code of some. This much more
// is built in, at no cost in cycles, so that a program can throw exceptions and print its results.
namespace jopt {
namespace {

std::u16string widened(std::string_view ascii) {
  return {ascii.begin(), ascii.end()};
}

/// As Java writes it: the shortest digits that give the number back, and an exponent outside 0.001 to
/// 10,000,000.
template <class Real>
std::u16string textOfReal(Real value) {
  if (!std::isfinite(value)) return std::isnan(value) ? u"NaN" : value < 0 ? u"-Infinity" : u"Infinity";
  const bool isPlain = value == 0 || (std::abs(value) >= Real(1e-3) && std::abs(value) < Real(1e7));
  std::string text(32, 0);
  text.resize(std::to_chars(text.data(), text.data() + text.size(), value,
                            isPlain ? std::chars_format::fixed : std::chars_format::scientific)
                  .ptr -
              text.data());
  const std::string digits = text.substr(0, text.find('e'));
  return widened(fmt::format("{}{}{}", digits, digits.find('.') == std::string::npos ? ".0" : "",
                             isPlain ? "" : fmt::format("E{}", std::stoi(text.substr(digits.size() + 1)))));
}

}  // namespace

void Machine::createConsoles() {
  const auto isPrintStream = [](const auto& entry) { return entry.second == "java/io/PrintStream"; };
  if (std::ranges::none_of(image_.classes, isPrintStream)) return;
  for (const Address field : image_.consoleFields) write(field, allocateObject("java/io/PrintStream"));
}

bool Machine::runLibraryMethod(const Method& method) {
  if (calls_.isMeasuring()) result_.exact = false;
  top_ -= method.argumentWords();
  const Word* const arguments = top_ + 1;
  if (method.isConstructor() && image_.program->isSubtype(method.owner, Symbol("java/lang/Throwable")))
    return true;

  const std::vector<Symbol>& parameters = signatureOf(method.descriptor).parameters;
  if (method.isStatic() || parameters.size() > 1) return false;
  const std::optional<std::u16string> text =
      parameters.empty() ? u"" : textOf(parameters.front(), arguments + 1);
  if (!text) return false;

  if (method.owner == "java/io/PrintStream" && (method.name == "print" || method.name == "println")) {
    for (const char16_t character : method.name == "print" ? *text : *text + u"\n")
      devices_.send(static_cast<char>(character));
    return true;
  }
  return method.owner == "java/lang/StringBuilder" && runBuilderMethod(method, arguments[0], *text);
}

bool Machine::runBuilderMethod(const Method& method, Word builder, const std::u16string& argument) {
  std::u16string& content = builders_[builder];
  if (method.isConstructor()) {
    if (method.descriptor != "(I)V") content = argument;
  } else if (method.name == "append") {
    content += argument;
    push(builder);
  } else if (method.name == "toString") {
    const Word characters = allocateArray(Symbol("[C"), static_cast<Word>(content.size()));
    std::ranges::copy(content, memory_.begin() + peek(characters));
    push(allocateObject("java/lang/String"));
    write(peek(top_[0]), characters);
  } else {
    return false;
  }
  return true;
}

/// Empty for what would need more of the library: objects other than strings.
std::optional<std::u16string> Machine::textOf(Symbol descriptor, const Word* value) const {
  if (descriptor == "Z") return value[0] != 0 ? u"true" : u"false";
  if (descriptor == "C") return std::u16string(1, static_cast<char16_t>(value[0]));
  if (descriptor == "I") return widened(std::to_string(value[0]));
  if (descriptor == "F") return textOfReal(std::bit_cast<float>(value[0]));
  const auto bothWords = [&] { return std::int64_t{value[0]} << 32 | static_cast<std::uint32_t>(value[1]); };
  if (descriptor == "J") return widened(std::to_string(bothWords()));
  if (descriptor == "D") return textOfReal(std::bit_cast<double>(bothWords()));
  if (typeOfDescriptor(descriptor) != Type::Reference) return std::nullopt;
  if (value[0] == 0) return u"null";
  if (classOf(value[0]) != "java/lang/String") return std::nullopt;

  const Word characters = peek(peek(value[0]));
  std::u16string text(peek(characters + layout::TableOrLength) & memoryMask_, 0);
  for (Address i = 0; i < text.size(); ++i) text[i] = static_cast<char16_t>(peek(peek(characters) + i));
  return text;
}

}  // namespace jopt
