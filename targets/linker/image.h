#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "classfile/model/program.h"

namespace jopt {

/// A word's position in main memory.
using Address = std::uint32_t;

/// Where the microcode and the runtime look for things.
namespace layout {

// The first two words of an image.
constexpr Address lengthAddress = 0;
constexpr Address pointersAddress = 1;
constexpr Address firstStaticAddress = 2;

/// The words that pointersAddress leads to. The structures of the initialisers follow.
enum Pointer : unsigned { Boot, Handlers, FaultHandlers, Main, References, ReferenceCount, InitialiserCount };

/// The words of a class structure, which its method table follows.
enum ClassWord : unsigned {
  InstanceWords,
  StaticValues,
  ReferenceMask,
  Superclass,
  InterfaceTable,
  ClassWords
};

/// A reference leads to a handle. That of a string literal or a device has only the first two words.
enum HandleWord : unsigned { Content, TableOrLength, Space, ArrayType };

/// A word that the runtime leaves alone in a handle of its collector.
constexpr unsigned spareHandleWord = 6;
/// With scoped memory a handle is this long, its content follows it, and another word is spare.
constexpr unsigned scopedHandleWords = 6;
constexpr unsigned spareScopedHandleWord = 4;

/// Each word of a method structure has an address above these bits.
constexpr unsigned addressShift = 10;
constexpr unsigned methodWords = 2;
/// Of the second word, below the address of the pool: the locals, then the arguments.
constexpr unsigned countBits = 5;
/// Of the word after a method's code, above the number of its exception handlers.
constexpr std::int32_t synchronizedBit = 1 << 16;
constexpr std::int32_t staticBit = 1 << 17;
/// The constant of a virtual call has its place in a table above the words of its parameters.
constexpr unsigned slotShift = 8;
/// The position of the method that a hardware fault calls. An interrupt calls the first.
constexpr unsigned faultHandlerPosition = 3;
/// The array type of references. The others are the codes of newarray.
constexpr std::int32_t referenceArray = 1;
/// Above all array types, and below the address of any class.
constexpr std::int32_t arrayTypeLimit = 12;
/// Stands for an instruction that cannot be linked, with the filler for its operands. JOP halts on it.
constexpr std::uint8_t unlinkedOpcode = 0xFE;
constexpr std::uint8_t unlinkedFiller = 0xFD;

}  // namespace layout

/// What JOP's loader puts into memory from address 0, and what is known of where it came from.
struct Image {
  std::vector<std::int32_t> words;

  /// What was linked, which must outlive the image. Null for an image that was read from a file.
  const Program* program = nullptr;
  /// By the address of each method structure. An inherited method has several.
  std::map<Address, const Method*> methods;
  /// By the address of each class structure.
  std::map<Address, Symbol> classes;
  /// Methods that are in no program: the parts of long initialisers, and mere names from a link file.
  std::shared_ptr<std::list<Method>> ownMethods = std::make_shared<std::list<Method>>();
  /// Why code cannot run, by method and instruction. noInstruction stands for the whole method.
  std::map<std::pair<const Method*, InstructionIndex>, std::string> problems;
  /// Where System.out and System.err are, if the JDK stands in for the runtime.
  std::vector<Address> consoleFields;
  /// The content of JOPizer's link-information file.
  std::string linkInformation;
  /// Without JOP's runtime there is no boot code, and only the simulator can run the image.
  bool hasRuntime = true;
};

}  // namespace jopt
