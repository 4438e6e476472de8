#include "classfile/model/descriptor.h"

#include <fmt/core.h>

#include <mutex>
#include <unordered_map>

#include "support/error.h"

namespace jopt {
namespace {

constexpr std::size_t maxArrayDimensions = 255;

bool isBinaryName(std::string_view name) {
  char previous = '/';
  for (const char letter : name) {
    if (letter == '.' || letter == ';' || letter == '[' || (letter == '/' && previous == '/')) return false;
    previous = letter;
  }
  return previous != '/';
}

/// The length of the field descriptor that `text` starts with, or 0.
std::size_t leadingDescriptorLength(std::string_view text) {
  const std::size_t element = text.find_first_not_of('[');
  if (element > maxArrayDimensions) return 0;
  if (text[element] != 'L') {
    return std::string_view("ZBCSIJFD").find(text[element]) == std::string_view::npos ? 0 : element + 1;
  }
  const std::size_t end = text.find(';');
  if (end == std::string_view::npos) return 0;
  return isBinaryName(text.substr(element + 1, end - element - 1)) ? end + 1 : 0;
}

Signature parseSignature(std::string_view descriptor) {
  const auto malformed = [&] { return BadInput(fmt::format("'{}' is not a method descriptor", descriptor)); };
  if (!descriptor.starts_with('(')) throw malformed();
  Signature signature;
  std::string_view rest = descriptor.substr(1);
  while (!rest.starts_with(')')) {
    const std::size_t length = leadingDescriptorLength(rest);
    if (length == 0) throw malformed();
    signature.parameterWords +=
        wordsOf(typeOfDescriptor(signature.parameters.emplace_back(rest.substr(0, length))));
    rest.remove_prefix(length);
  }
  rest.remove_prefix(1);
  if (rest != "V" && !isValidFieldDescriptor(rest)) throw malformed();
  signature.result = Symbol(rest);
  return signature;
}

const Signature& sharedSignatureOf(Symbol descriptor) {
  static std::mutex mutex;
  static std::unordered_map<Symbol, Signature> signatures;
  const std::scoped_lock lock(mutex);
  if (const auto known = signatures.find(descriptor); known != signatures.end()) return known->second;
  return signatures.emplace(descriptor, parseSignature(descriptor.view())).first->second;
}

}  // namespace

const Signature& signatureOf(Symbol methodDescriptor) {
  // Each call instruction asks, so recent answers are kept where they need no lock.
  struct Recent {
    Symbol descriptor;
    const Signature* signature = nullptr;
  };
  constexpr std::size_t recentCount = 4093;
  thread_local Recent recents[recentCount];
  Recent& recent = recents[methodDescriptor.addressHash() % recentCount];
  if (!recent.signature || recent.descriptor != methodDescriptor) {
    recent = {methodDescriptor, &sharedSignatureOf(methodDescriptor)};
  }
  return *recent.signature;
}

Type typeOfDescriptor(Symbol descriptor) {
  ensure(!descriptor.empty(), "a descriptor is not empty");
  switch (descriptor.view().front()) {
    case 'V': return Type::Void;
    case 'J': return Type::Long;
    case 'F': return Type::Float;
    case 'D': return Type::Double;
    case 'L':
    case '[': return Type::Reference;
    default: return Type::Int;
  }
}

Symbol classInDescriptor(Symbol descriptor) {
  const std::string_view text = descriptor.view();
  if (!text.ends_with(';')) return {};
  const std::size_t start = text.find('L') + 1;
  return Symbol(text.substr(start, text.size() - start - 1));
}

Symbol descriptorOfClass(Symbol className) {
  return isArrayClass(className) ? className : Symbol(fmt::format("L{};", className.view()));
}

Symbol classOfDescriptor(Symbol descriptor) {
  return isArrayClass(descriptor) ? descriptor : classInDescriptor(descriptor);
}

Symbol primitiveArrayClass(int code) {
  constexpr int firstCode = 4;
  constexpr std::string_view classes = "[Z[C[F[D[B[S[I[J";
  const auto position = static_cast<std::size_t>(code - firstCode);
  return position < classes.size() / 2 ? Symbol(classes.substr(2 * position, 2)) : Symbol();
}

Symbol objectClassName() {
  static const Symbol name("java/lang/Object");
  return name;
}

bool isValidClassName(std::string_view name) {
  return name.starts_with('[') ? isValidFieldDescriptor(name) : isBinaryName(name);
}

bool isValidFieldDescriptor(std::string_view descriptor) {
  return !descriptor.empty() && leadingDescriptorLength(descriptor) == descriptor.size();
}

std::string_view packageOf(Symbol className) {
  const std::size_t slash = className.view().rfind('/');
  return className.view().substr(0, slash == std::string_view::npos ? 0 : slash);
}

}  // namespace jopt
