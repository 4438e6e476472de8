#pragma once

#include <map>
#include <mutex>
#include <unordered_map>

#include "targets/target.h"

namespace jopt {

struct Rewrites;

struct LinkedInstruction {
  MachineOpcode opcode;
  std::uint32_t offset;
};

/// A method as the processor sees it, with one entry for each instruction of its Code.
struct LinkedCode {
  std::vector<LinkedInstruction> instructions;
  unsigned bytes = 0;

  unsigned words() const { return (bytes + 3) / 4; }
};

/// The constants that the code of one class uses, numbered from 1 in the order of first use.
class LinkedPool {
 public:
  /// A number, a string or a class; or a method.
  using Entry = std::variant<Constant, MemberRef>;

  explicit LinkedPool(const Class& owner);

  /// What the instruction takes from the pool, if anything.
  static std::optional<Entry> entryOf(const Instruction& instruction);

  const std::vector<Entry>& entries() const { return entries_; }
  unsigned indexOf(const Entry& entry) const { return indices_.at(entry); }
  /// A long or a double takes two.
  unsigned words() const { return words_; }

 private:
  struct Hash {
    std::size_t operator()(const Entry& entry) const;
  };

  void add(const Entry& entry);

  std::vector<Entry> entries_;
  std::unordered_map<Entry, unsigned, Hash> indices_;
  unsigned words_ = 0;
};

/// The linker's rewrites of opcodes and lengths. The analysis, the optimizer and the image writer all ask
/// this one model, so what is timed is what is linked. Const members may be called from several threads.
class LinkModel {
 public:
  LinkModel(const Program& program, const Target& target) : program_(program), target_(target) {}

  /// Exact for the program as it stood when the method's code was first asked for.
  const LinkedCode& linked(const Method& method) const;

  /// For code that is being tried as the body of a method of `owner`. It takes every ldc to be short.
  LinkedCode linkTrial(Symbol owner, const Code& code) const;
  MachineOpcode opcodeOf(Symbol owner, const Instruction& instruction) const;
  /// For code whose constants are all in `pool`. Without one, it is linkTrial.
  LinkedCode layOut(Symbol owner, const Code& code, const LinkedPool* pool) const;

 private:
  const Program& program_;
  Target target_;
  mutable std::mutex mutex_;
  /// Holding the code keeps its address from being used again.
  mutable std::map<std::pair<const Method*, std::shared_ptr<const Code>>, LinkedCode> linked_;
};

/// The opcode that the linker gives an instruction of class `owner`, unless it needs `ldc_w` or `wide`.
MachineOpcode rewrittenOpcode(const Program& program, const Rewrites& rewrites, Symbol owner,
                              const Instruction& instruction);

}  // namespace jopt
