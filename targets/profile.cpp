#include "targets/profile.h"

#include <fmt/core.h>

#include <boost/crc.hpp>
#include <nlohmann/json.hpp>

#include "classfile/model/listing.h"
#include "support/error.h"
#include "support/files.h"

namespace jopt {
namespace {

using ProfileJson = nlohmann::ordered_json;

constexpr int profileFormat = 1;

/// Names are in modified UTF-8, which JSON cannot always hold, so each byte is written as one character.
std::string profileText(Symbol name) {
  std::string text;
  for (const unsigned char byte : name.view()) {
    if (byte >= 0x80) text += static_cast<char>(0xC0 | byte >> 6);
    text += static_cast<char>(byte < 0x80 ? byte : byte & 0xBF);
  }
  return text;
}

Symbol profileSymbol(const ProfileJson& json) {
  std::string bytes;
  for (const unsigned char byte : json.get<std::string>()) {
    if (byte > 0xC3)
      throw BadInput(fmt::format("the name {} has a character that stands for no byte", json.dump()));
    if ((byte & 0xC0) == 0x80) {
      bytes.back() = static_cast<char>(bytes.back() << 6 | (byte & 0x3F));
    } else {
      bytes += static_cast<char>(byte);
    }
  }
  return Symbol(bytes);
}

ProfileJson methodNameJson(const MemberRef& method) {
  return {{"class", profileText(method.owner)},
          {"name", profileText(method.name)},
          {"descriptor", profileText(method.descriptor)}};
}

MemberRef methodNameIn(const ProfileJson& json) {
  return {profileSymbol(json.at("class")), profileSymbol(json.at("name")),
          profileSymbol(json.at("descriptor"))};
}

ProfileJson methodProfileJson(const MemberRef& method, const MethodProfile& counts) {
  ProfileJson json = methodNameJson(method);
  json["fingerprint"] = counts.fingerprint;
  json["calls"] = counts.calls;
  json["counts"] = counts.counts;
  json["branches"] = json["switches"] = json["receivers"] = json["loops"] = ProfileJson::array();
  for (const auto& [at, branch] : counts.branches) {
    json["branches"].push_back({{"at", at}, {"taken", branch.taken}, {"not_taken", branch.notTaken}});
  }
  for (const auto& [at, keys] : counts.switches) {
    json["switches"].push_back({{"at", at}, {"keys", keys.keys}, {"others", keys.others}});
  }
  for (const auto& [at, classes] : counts.receivers) {
    for (const auto& [name, count] : classes)
      json["receivers"].push_back({{"at", at}, {"class", profileText(name)}, {"count", count}});
  }
  for (const auto& [at, most] : counts.loops) json["loops"].push_back({{"at", at}, {"max", most}});
  return json;
}

MethodProfile methodProfileIn(const ProfileJson& json) {
  MethodProfile counts{.fingerprint = json.at("fingerprint"), .calls = json.at("calls")};
  json.at("counts").get_to(counts.counts);
  const auto placeOf = [&](const ProfileJson& entry) {
    const InstructionIndex at = entry.at("at");
    if (at >= counts.counts.size()) throw BadInput("it counts an instruction that its method lacks");
    return at;
  };
  for (const ProfileJson& branch : json.at("branches"))
    counts.branches[placeOf(branch)] = {branch.at("taken"), branch.at("not_taken")};
  for (const ProfileJson& keys : json.at("switches")) {
    SwitchCounts& each = counts.switches[placeOf(keys)];
    keys.at("keys").get_to(each.keys);
    each.others = keys.at("others");
  }
  for (const ProfileJson& receiver : json.at("receivers")) {
    counts.receivers[placeOf(receiver)][profileSymbol(receiver.at("class"))] = receiver.at("count");
  }
  for (const ProfileJson& loop : json.value("loops", ProfileJson::array()))
    counts.loops[placeOf(loop)] = loop.at("max");
  return counts;
}

ProfileJson stackProfileJson(const StackProfile& stack) {
  ProfileJson json = methodNameJson(stack.method);
  if (stack.caller != StackProfile::noCaller) json["caller"] = stack.caller;
  if (stack.callSite != noInstruction) json["call_site"] = stack.callSite;
  json["calls"] = stack.calls;
  json["cycles"] = stack.cycles;
  json["cache_misses"] = stack.cacheMisses;
  json["miss_cycles"] = stack.missCycles;
  json["allocated_words"] = stack.allocatedWords;
  json["reload_cycles"] = stack.reloadCycles;
  return json;
}

StackProfile stackProfileIn(const ProfileJson& json) {
  return {json.value("caller", StackProfile::noCaller),
          json.value("call_site", noInstruction),
          methodNameIn(json),
          json.at("calls"),
          json.at("cycles"),
          json.at("cache_misses"),
          json.at("miss_cycles"),
          json.at("allocated_words"),
          json.value("reload_cycles", std::uint64_t{0})};
}

Profile profileIn(const ProfileJson& json) {
  if (json.at("format") != profileFormat) throw BadInput("it is in a format that this version does not read");
  Profile profile;
  for (const ProfileJson& method : json.at("methods"))
    profile.methods[methodNameIn(method)] = methodProfileIn(method);
  for (const ProfileJson& stack : json.at("stacks")) {
    const std::uint32_t caller = profile.stacks.emplace_back(stackProfileIn(stack)).caller;
    if (caller != StackProfile::noCaller && caller + 1 >= profile.stacks.size())
      throw BadInput("a stack comes before its caller");
  }
  return profile;
}

}  // namespace

Profile Profile::read(const std::filesystem::path& file) {
  const std::string text = readTextFile(file);
  try {
    return profileIn(ProfileJson::parse(text));
  } catch (const std::exception& error) {
    throw BadInput(fmt::format("{}: is not a profile that `jopt run --write-profile` wrote: {}",
                               file.string(), error.what()));
  }
}

/// One line for each method and each stack.
std::string Profile::toJson() const {
  std::string text = fmt::format("{{\"format\": {},\n\"methods\": [", profileFormat);
  const auto addLine = [&](const ProfileJson& entry) {
    text += (text.back() == '[' ? "\n" : ",\n") + entry.dump();
  };
  for (const auto& [method, counts] : methods) addLine(methodProfileJson(method, counts));
  text += "],\n\"stacks\": [";
  for (const StackProfile& stack : stacks) addLine(stackProfileJson(stack));
  return text + "]}\n";
}

const MethodProfile* Profile::find(const Method& method) const {
  const auto found = methods.find(method.ref());
  if (found == methods.end() || !method.code) return nullptr;
  const MethodProfile& counts = found->second;
  const bool isSame = counts.counts.size() == method.code->instructions.size() &&
                      counts.fingerprint == fingerprintOf(*method.code);
  return isSame ? &counts : nullptr;
}

std::vector<MemberRef> Profile::staleMethods(const Program& program) const {
  std::vector<MemberRef> stale;
  for (const auto& [name, counts] : methods) {
    const Class* owner = program.findClass(name.owner);
    const Method* method = owner ? owner->findMethod(name.name, name.descriptor) : nullptr;
    if (method == nullptr || find(*method) == nullptr) stale.push_back(name);
  }
  return stale;
}

/// Not stableHashOf: stored profiles hold this checksum, and must go on matching their methods.
std::uint64_t Profile::fingerprintOf(const Code& code) {
  boost::crc_32_type checksum;
  const auto add = [&](const std::string& text) { checksum.process_bytes(text.c_str(), text.size() + 1); };
  for (const Instruction& instruction : code.instructions) add(textOf(instruction));
  for (const ExceptionHandler& handler : code.handlers) {
    add(fmt::format("{} {} {} {}", handler.begin, handler.end, handler.handler, handler.catchType.view()));
  }
  return checksum.checksum();
}

}  // namespace jopt
