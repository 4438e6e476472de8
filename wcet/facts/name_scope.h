#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "classfile/model/program.h"
#include "wcet/facts/java_source.h"
#include "wcet/facts/syntax.h"

namespace jopt {

/// Whether it is that of an array or a string.
bool hasLength(Symbol descriptor);

/// Gives the names in a flow fact the meaning that they have in Java at its place. Its functions throw
/// BadInput, with a message that names no place.
class NameScope {
 public:
  /// `method` and `source` may be null.
  NameScope(const Program& program, const Class& owner, const Method* method, const JavaSource* source)
      : program_(program), owner_(owner), method_(method), source_(source) {}

  /// The line of the source, which decides what locals there are.
  void moveTo(std::uint32_t line) { line_ = line; }
  bool hasSource() const { return source_ != nullptr; }

  FactFormula formula(const WrittenFormula& written) const;
  std::int64_t constant(const WrittenFormula& written) const;
  /// A parameter or a field, or the length of one.
  FormulaStep variable(std::string_view name) const;
  /// A field or its length, even if a parameter has the same name.
  FormulaStep field(std::string_view name) const;
  /// Null if there is none.
  const Class* typeNamed(std::string_view name) const;
  const Program& program() const { return program_; }

 private:
  FormulaStep value(const std::string& name) const;
  std::optional<unsigned> parameterNamed(std::string_view name) const;
  std::optional<std::size_t> declaredParameterNamed(std::string_view name) const;
  bool isLocal(std::string_view name) const;
  const Class* classOfVariable(std::string_view name) const;
  const Field* fieldNamed(std::string_view name) const;
  const Field* unqualifiedField(std::string_view name) const;
  const Field* importedField(std::string_view name, bool onDemand) const;
  const Field* fieldOf(const Class* type, std::string_view name) const;
  const Class* unqualifiedType(std::string_view name) const;
  const Class* qualifiedType(std::string_view name) const;
  const Class* memberType(const Class* type, std::string_view name) const;
  const Class* enclosingClass(const Class& type) const;

  const Program& program_;
  const Class& owner_;
  const Method* method_;
  const JavaSource* source_;
  std::uint32_t line_ = 0;
};

}  // namespace jopt
