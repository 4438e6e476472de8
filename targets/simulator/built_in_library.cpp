#include <algorithm>

#include "classfile/model/descriptor.h"
#include "targets/simulator/machine.h"

// Without JOP's runtime, the JDK gives only signatures. This much of it is built in, at no cost in cycles, so
// that a program can throw exceptions and print its results.
namespace jopt {
namespace {

std::u16string widened(std::string_view ascii) {
  return {ascii.begin(), ascii.end()};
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
  if (method.owner == "java/lang/String") return runStringMethod(method, arguments);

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

bool Machine::runStringMethod(const Method& method, const Word* arguments) {
  if (method.name != "length" && method.name != "charAt") return false;
  const Word characters = peek(peek(arguments[0]));
  const Word length = peek(characters + layout::TableOrLength);
  if (method.name == "length") {
    push(length);
  } else if (arguments[1] >= 0 && arguments[1] < length) {
    push(peek(peek(characters) + arguments[1]));
  } else {
    raise(HardwareFault::ArrayBounds);
  }
  return true;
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

/// Empty for what would need more of the library: floating-point numbers, and objects other than strings.
std::optional<std::u16string> Machine::textOf(Symbol descriptor, const Word* value) const {
  if (descriptor == "Z") return value[0] != 0 ? u"true" : u"false";
  if (descriptor == "C") return std::u16string(1, static_cast<char16_t>(value[0]));
  if (descriptor == "I") return widened(std::to_string(value[0]));
  if (descriptor == "J")
    return widened(std::to_string(std::int64_t{value[0]} << 32 | static_cast<std::uint32_t>(value[1])));
  if (typeOfDescriptor(descriptor) != Type::Reference) return std::nullopt;
  if (value[0] == 0) return u"null";
  if (classOf(value[0]) != "java/lang/String") return std::nullopt;

  const Word characters = peek(peek(value[0]));
  std::u16string text(peek(characters + layout::TableOrLength) & memoryMask_, 0);
  for (Address i = 0; i < text.size(); ++i) text[i] = static_cast<char16_t>(peek(peek(characters) + i));
  return text;
}

}  // namespace jopt
