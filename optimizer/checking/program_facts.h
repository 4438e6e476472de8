#pragma once

#include "analysis/cache/analyses.h"
#include "classfile/model/names.h"
#include "optimizer/checking/regions.h"
#include "targets/target.h"

namespace jopt {

/// All that a comparison takes from the analyses of the first build. It asks them for their tables, and never
/// what an operation may do or pass, so a wrong answer to that shows as a difference. For one thread.
class ProgramFacts final : public symbolic::Facts {
 public:
  using Conduct = symbolic::Conduct;
  using Knowledge = symbolic::Knowledge;
  using Region = symbolic::Region;

  enum class Trust {
    /// What the code declares, what calls can run, and which arrays final fields hold. Volatile fields and
    /// locks order other accesses as in Java's memory model.
    Declarations,
    /// Also all that the optimizer rests on: the values, the effects and the sharing in this program.
    Analyses,
  };

  ProgramFacts(const Analyses& analyses, const Target& target, Trust trust);

  /// The same method in the first build, where it may be private and not yet static. Null if there is none.
  const Method* inFirstBuild(const Method& method) const;

  Processor processor() const override;
  bool detectsNull(Symbol user, const Instruction& instruction) const override;
  bool keepsBits(const MemberRef& method) const override;
  bool mayStartInitialiser(Symbol user, Symbol className) const override;
  MemberRef nameOf(const Method& method) const override;
  std::vector<Symbol> receiversOf(const MemberRef& method) const override;

  Knowledge ofParameter(const Method& method, unsigned position) override;
  Knowledge ofResult(const Method& method) override;
  Knowledge ofResult(Symbol user, const Instruction& call, const Conduct& conduct,
                     std::span<const Knowledge> arguments) override;
  Knowledge ofField(const Field& field, const Method& reader) override;
  Knowledge ofElement(Opcode load, const Knowledge& array) override;
  Region regionOf(const Instruction& allocation) override;

  Conduct ofCall(Symbol user, const Instruction& call, const Method* direct) const override;
  const Conduct* ofAccess(const Field& field, bool isStore) const override;
  const Conduct* ofAccess(Opcode load, Region array) const override;
  const Conduct& ofLock(bool isEntry) const override;
  bool spares(const Conduct& conduct, const symbolic::Place& place) const override;
  bool mayTouch(const Conduct& call, bool byWriting, const symbolic::Place& place,
                Region array) const override;
  bool mayChangeWhatIsRead(const Conduct& writer, const Conduct& reader) const override;

  bool mayOverlap(Region first, Region second) const override {
    return sites_.mayAlias(regions_[first], regions_[second]);
  }
  Region partOf(Region region, std::uint64_t choice) override { return regions_.partOf(region, choice); }
  bool includes(Region whole, Region part) const override { return regions_.includes(whole, part); }

 private:
  Knowledge knowledgeOf(const ValueInfo& value, const ArraySet& arrays);
  /// Of what a call or an allocation gives, leaving out what it passes on of its operands.
  ArraySet arraysFrom(Symbol user, const Instruction& instruction) const;
  const Conduct& ofDevice() const;

  const Analyses& analyses_;
  const Program& program_;
  const Semantics& semantics_;
  const AllocationSites& sites_;
  const Target& target_;
  const bool trustsAnalyses_;
  const NamePatterns volatilePatterns_;
  Regions regions_;
  mutable std::unordered_map<const Method*, const Method*> namesakes_;
  std::map<std::pair<const Member*, const Method*>, Knowledge> fields_;
  std::map<std::pair<const Method*, unsigned>, Knowledge> parameters_;
  std::map<std::tuple<Opcode, std::optional<IdSet>, Region>, Knowledge> elements_;
  std::unordered_map<const Instruction*, Region> made_;
};

}  // namespace jopt
