#include "targets/target.h"

#include "targets/described_semantics.h"
#include "targets/description/reader.h"

namespace jopt {

Target Target::load(const std::string& nameOrFile, const std::vector<std::string>& settings) {
  Target target;
  target.description_ = std::make_shared<const Description>(readDescription(nameOrFile, settings));
  target.semantics_ = describedSemantics(target.description_);
  return target;
}

Target Target::with(const std::vector<std::string>& settings) const {
  std::vector<std::string> all = description_->settings;
  all.insert(all.end(), settings.begin(), settings.end());
  return load(description_->source, all);
}

const std::string& Target::name() const {
  return description_->name;
}

const std::vector<Parameter>& Target::parameters() const {
  return description_->parameters;
}

const Limits& Target::limits() const {
  return description_->limits;
}

const MethodCache& Target::cache() const {
  return description_->cache;
}

const Arbiter& Target::arbiter() const {
  return description_->arbiter;
}

const Clocks& Target::clocks() const {
  return description_->clocks;
}

bool Target::hasImages() const {
  return description_->image.has_value();
}

const Traits& Target::traits() const {
  return description_->traits;
}

bool Target::implements(MachineOpcode opcode) const {
  return description_->timings[opcode] != nullptr;
}

bool Target::isSoftware(MachineOpcode opcode) const {
  return implements(opcode) && description_->timings[opcode]->isSoftware;
}

std::optional<std::uint64_t> Target::cycles(MachineOpcode opcode) const {
  const Timing* timing = description_->timings[opcode].get();
  if (timing == nullptr || timing->cyclesPerWord != 0) return std::nullopt;
  return timing->dearest;
}

std::uint64_t Target::cyclesFrom(MachineOpcode opcode, std::uint64_t start) const {
  const Timing* timing = description_->timings[opcode].get();
  if (timing == nullptr || !timing->accesses || !arbiter().isShared()) return cycles(opcode).value_or(0);
  return arbiter().cyclesOf(*timing->accesses, start);
}

std::uint64_t Target::missCycles(MachineOpcode opcode, unsigned words) const {
  return implements(opcode) ? description_->timings[opcode]->missCycles(words) : 0;
}

const StatedHandler* Target::statedHandler(MachineOpcode opcode) const {
  const auto& stated = description_->statedHandlers[opcode];
  return isSoftware(opcode) && stated ? &*stated : nullptr;
}

}  // namespace jopt
