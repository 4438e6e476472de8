#pragma once

#include <deque>
#include <unordered_map>
#include <utility>

#include "targets/link_model.h"
#include "targets/linker/image.h"
#include "targets/linker/substitutes.h"

namespace jopt {

struct MethodLayout {
  const Method* method;
  LinkedCode code;  ///< Empty if it has none.
  std::map<InstructionIndex, Substitute> substitutes;
  Address codeAddress = 0;
  Address structure = 0;  ///< In the table of its own class, if that has one for it.
};

struct ClassLayout {
  explicit ClassLayout(const Class& laidOut) : type(&laidOut), pool(laidOut) {}

  const Class* type;
  const ClassLayout* superclass = nullptr;
  LinkedPool pool;
  /// They follow the pool, so that its constants keep the numbers that JOPizer gives them.
  std::vector<Substitute> substitutes;
  std::vector<MethodLayout> methods;
  /// A slot for each method, static and private ones too, after those of the superclass. An interface lists
  /// only those that have code.
  std::vector<const Method*> table;
  unsigned instanceWords = 0;
  std::uint32_t referenceMask = 0;
  unsigned interfaceNumber = 0;  ///< Of an interface, from 1.

  Address structure = 0;
  Address staticValues = 0;
  Address poolAddress = 0;
  Address interfaceTable = 0;  ///< The bitmap of its interfaces comes before. 0 if no instance needs one.

  Address tableAddress() const { return structure + layout::ClassWords; }
  unsigned poolWords() const { return pool.words() + substitutes.size(); }
  unsigned indexOf(const Substitute& substitute) const;
  /// The last slot for a name and descriptor.
  std::optional<unsigned> slotOf(Symbol name, Symbol descriptor) const;
};

/// Gives everything in an image its address, in JOPizer's order: statics, code, pointers, strings, classes.
class ImageLayout {
 public:
  /// `classes` holds the supertypes of each, as far as they exist.
  ImageLayout(const Program& program, const Target& target, const std::vector<const Class*>& classes);

  const Program& program() const { return program_; }
  /// Superclasses first.
  const std::deque<ClassLayout>& classes() const { return classes_; }
  const ClassLayout* find(Symbol className) const;
  const MethodLayout* find(const Method& method) const;
  /// The address of a static field, or the offset of another.
  std::optional<unsigned> operandOf(const Field& field) const;
  /// The texts of the string literals, with the addresses of their handles.
  const std::map<Symbol, Address>& strings() const { return strings_; }
  /// The position in each interface table of what invokeinterface can name.
  const std::map<std::pair<Symbol, Symbol>, unsigned>& interfaceSlots() const { return interfaceSlots_; }
  unsigned interfaceBitmapWords() const { return (interfaceCount_ + 31) / 32; }
  const std::shared_ptr<std::list<Method>>& ownMethods() const { return ownMethods_; }

  Address references() const { return references_; }
  /// The words in which the parts of an initialiser pass on their state. The collector scans them.
  Address spillArea() const { return references_; }
  unsigned referenceCount() const { return staticsEnd_ - references_; }
  Address pointers() const { return pointers_; }
  unsigned words() const { return next_; }

  /// Before the characters: the handles of the string and its array, and the string's one field.
  static constexpr unsigned stringHeaderWords = 5;

 private:
  const ClassLayout* add(const Class& type);
  void addMethod(ClassLayout& owner, const Method& method);
  void addSubstitutes(ClassLayout& owner, MethodLayout& method) const;
  void fillTable(ClassLayout& owner) const;
  void placeInstanceFields(ClassLayout& owner);
  void noteConstants(const ClassLayout& owner);
  void placeStatics(bool ofReferences);
  void placeCode();
  void placeClass(ClassLayout& owner);
  Address take(std::size_t words) { return std::exchange(next_, next_ + words); }

  const Program& program_;
  const Target& target_;
  LinkModel model_;
  std::deque<ClassLayout> classes_;
  std::unordered_map<Symbol, const ClassLayout*> byName_;
  std::unordered_map<const Method*, const MethodLayout*> byMethod_;
  std::unordered_map<const Field*, unsigned> operands_;
  std::map<Symbol, Address> strings_;
  std::map<std::pair<Symbol, Symbol>, unsigned> interfaceSlots_;
  std::shared_ptr<std::list<Method>> ownMethods_ = std::make_shared<std::list<Method>>();
  unsigned interfaceCount_ = 0;
  unsigned initialiserCount_ = 0;
  unsigned spillWords_ = 0;
  Address references_ = 0;
  Address staticsEnd_ = 0;
  Address pointers_ = 0;
  Address next_ = layout::firstStaticAddress;
};

/// The UTF-16 code units of a text in modified UTF-8.
std::u16string charactersOf(Symbol text);

}  // namespace jopt
