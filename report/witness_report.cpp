#include "report/witness_report.h"

#include <fmt/format.h>

#include <bit>

#include "classfile/model/descriptor.h"
#include "report/json.h"
#include "report/numbers.h"
#include "report/table.h"

namespace jopt {
namespace {

std::string valueText(std::int64_t bits, char letter) {
  if (letter == 'F') return fmt::to_string(std::bit_cast<float>(static_cast<std::int32_t>(bits)));
  if (letter == 'D') return fmt::to_string(std::bit_cast<double>(bits));
  return letter == 'Z' ? fmt::to_string(bits != 0) : std::to_string(bits);
}

/// A run of one value is written as `7*3`.
std::vector<std::string> wordsFor(std::span<const std::int64_t> values, char letter) {
  std::vector<std::string> words;
  for (auto value = values.begin(); value != values.end();) {
    const auto next = std::find_if(value, values.end(), [&](std::int64_t other) { return other != *value; });
    words.push_back(valueText(*value, letter) + (next - value > 1 ? fmt::format("*{}", next - value) : ""));
    value = next;
  }
  return words;
}

std::string verdictOn(const Parting& parting) {
  if (parting.wasReached)
    return parting.inWitness == 0 ? "other inputs reach it" : "no input runs it so often";
  return parting.wasRefuted ? "impossible on the paths that the solver tried"
                            : "not reached, and not proved impossible";
}

}  // namespace

Rows intervalRows(const Setting& setting, std::span<const EntryBound> bounds, const Witness& witness) {
  Rows rows{{"Entry", ">Witness", ">Bound", ">Bound over witness"}};
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const std::uint64_t observed = witness.entries[i].measured.maxOwnCycles;
    rows.push_back(
        {setting.nameOf(bounds[i].method), withSeparators(observed), withSeparators(bounds[i].bound),
         observed == 0
             ? "never called"
             : fmt::format("{:.3f}", static_cast<double>(bounds[i].bound) / static_cast<double>(observed))});
  }
  return rows;
}

Rows partingRows(const std::string& entry, std::span<const Parting> partings) {
  Rows rows{{"Where the paths of " + entry + " part", ">Worst path", ">Witness", ">Cycles", "The search"}};
  for (const Parting& each : partings)
    rows.push_back({each.origin.place(), withSeparators(each.onWorstPath), withSeparators(each.inWitness),
                    withSeparators(each.cycles), verdictOn(each)});
  return rows;
}

std::vector<std::string> provedIn(const EntryBound& bound) {
  std::set<std::string> pairs;
  for (const MethodTiming& method : bound.methods) {
    const auto placeOf = [&](InstructionIndex at) {
      const Origin origin = method.code->instructions[at].origin;
      return origin.known() ? origin.place() : displayName(method.method);
    };
    for (const auto& [first, second] : method.conflicts)
      pairs.insert(placeOf(first) + " and " + placeOf(second));
  }
  return {pairs.begin(), pairs.end()};
}

std::string addressText(Address address) {
  return Environment::isOfDevice(address)
             ? std::to_string(static_cast<Word>(address | ~Environment::addressMask))
             : fmt::format("{:#x}", address);
}

std::string inputsText(const Setting& setting, const Inputs& inputs) {
  constexpr std::size_t wordsInLine = 10;
  std::string text = "# Inputs found by jopt witness.\ncache empty\n";
  for (const CallInputs& call : inputs.calls) {
    text += "call " + setting.nameOf(call.method->ref());
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
      const auto& [kind, values] = call.arguments[i];
      const std::string words = fmt::to_string(
          fmt::join(wordsFor(values, signatureOf(call.method->descriptor).parameters[i].view().back()), " "));
      text += kind == Argument::Kind::Kept    ? " _"
              : kind == Argument::Kind::Array ? " [" + words + "]"
                                              : " " + words;
    }
    text += '\n';
  }
  for (const Readings& readings : inputs.readings) {
    const InputSource source = readings.source;
    const std::vector<std::string> words = wordsFor(readings.values, source.letter());
    for (std::size_t first = 0; first < words.size(); first += wordsInLine) {
      text += fmt::format(
          "read {} = {}\n",
          source.field != nullptr ? displayName(source.field->ref()) : addressText(source.address),
          fmt::join(std::span(words).subspan(first, std::min(wordsInLine, words.size() - first)), " "));
    }
  }
  return text;
}

std::string witnessSummary(const Setting& setting, std::span<const EntryBound> bounds,
                           const Witness& witness) {
  constexpr std::size_t mostLines = 8;
  std::string text = tableOf(intervalRows(setting, bounds, witness));
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const std::span<const Parting> partings = witness.entries[i].partings;
    if (!partings.empty())
      text += '\n' + tableOf(partingRows(setting.nameOf(bounds[i].method),
                                         partings.first(std::min(partings.size(), mostLines))));
    if (const std::size_t proved = provedIn(bounds[i]).size(); proved != 0)
      text += fmt::format(
          "The bound leaves out paths through {} of branches, which the solver proved impossible.\n",
          counted(proved, "pair"));
  }
  return text;
}

std::string witnessJson(const Setting& setting, std::span<const EntryBound> bounds, const Witness& witness) {
  Json document = newDocument();
  document["findings"] = witness.findings;
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    Json partings = Json::array();
    for (const Parting& each : witness.entries[i].partings) {
      partings.push_back({{"place", each.origin.place()},
                          {"on_worst_path", each.onWorstPath},
                          {"in_witness", each.inWitness},
                          {"cycles", each.cycles},
                          {"reached", each.wasReached},
                          {"refuted", each.wasRefuted}});
    }
    document["entries"].push_back({{"method", setting.nameOf(bounds[i].method)},
                                   {"bound", bounds[i].bound},
                                   {"observed", witness.entries[i].measured.maxOwnCycles},
                                   {"partings", std::move(partings)},
                                   {"proved_impossible", provedIn(bounds[i])}});
  }
  return toText(document);
}

}  // namespace jopt
