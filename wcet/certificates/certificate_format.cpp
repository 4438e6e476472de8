#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "support/error.h"
#include "support/files.h"
#include "wcet/certificates/certificate.h"
#include "wcet/ipet/whole_program.h"

namespace jopt {
namespace {

using CertificateJson = nlohmann::ordered_json;

constexpr int certificateFormat = 1;

std::string compactJson(const CertificateJson& value) {
  return value.dump(-1, ' ', false, CertificateJson::error_handler_t::replace);
}

/// A number while it fits 63 bits, and beyond that its digits.
CertificateJson jsonOfCost(const Rational& cost) {
  return cost.count() ? CertificateJson(*cost.count()) : CertificateJson(cost.text());
}

/// One line for each variable and each row, so that it can be read and compared.
std::string claimText(const EntryBound& bound) {
  const Certificate& certificate = *bound.certificate;
  std::vector<std::string> variables;
  variables.reserve(certificate.program.costs.size());
  for (std::size_t i = 0; i < certificate.program.costs.size(); ++i) {
    variables.push_back(compactJson(
        {{"cost", jsonOfCost(certificate.program.costs[i])}, {"counts", certificate.variableMeanings[i]}}));
  }
  std::vector<std::string> rows;
  for (std::size_t i = 0; i < certificate.program.rows.size(); ++i) {
    const LinearProgram::Row& row = certificate.program.rows[i];
    CertificateJson terms = CertificateJson::array();
    for (const LinearTerm& term : row.terms) terms.push_back({term.variable, term.factor});
    rows.push_back(compactJson({{"terms", terms},
                                {"relation", row.relation == LinearProgram::Relation::Equal ? "=" : "<="},
                                {"limit", row.limit},
                                {"dual", certificate.duals[i].text()},
                                {"states", certificate.rowMeanings[i]}}));
  }
  return fmt::format(
      "{{\"method\":{},\n\"bound\":{},\n\"assumptions\":{},\n\"code\":{},\n\"variables\":[\n{}],\n\"rows\":["
      "\n{}]}}",
      compactJson(fullName(bound.method)), bound.bound, compactJson(bound.assumptions),
      compactJson(certificate.codeHashes), fmt::join(variables, ",\n"), fmt::join(rows, ",\n"));
}

Rational rationalFrom(const CertificateJson& value) {
  const std::optional<Rational> number =
      Rational::parse(value.is_string() ? value.get<std::string>() : value.dump());
  if (!number) throw BadInput(fmt::format("{} is no integer or fraction", compactJson(value)));
  return *number;
}

/// The JSON library would round a fraction, and wrap what is too large.
std::int64_t integerFrom(const CertificateJson& value, std::int64_t least, std::int64_t most) {
  const Rational number = rationalFrom(value);
  if (!value.is_number_integer() || number < least || number > most) {
    throw BadInput(fmt::format("{} is no integer from {} to {}", compactJson(value), least, most));
  }
  return value.get<std::int64_t>();
}

LinearProgram::Row rowFrom(const CertificateJson& json, std::size_t variables) {
  LinearProgram::Row row{.limit = integerFrom(json.at("limit"), -INT64_MAX, INT64_MAX)};
  if (json.at("relation") == "=") {
    row.relation = LinearProgram::Relation::Equal;
  } else if (json.at("relation") != "<=") {
    throw BadInput(fmt::format("{} is no relation", compactJson(json.at("relation"))));
  }
  for (const CertificateJson& term : json.at("terms")) {
    row.terms.push_back(
        {static_cast<VariableId>(integerFrom(term.at(0), 0, static_cast<std::int64_t>(variables) - 1)),
         integerFrom(term.at(1), -INT64_MAX, INT64_MAX)});
  }
  return row;
}

CertificateFile::Claim claimFrom(const CertificateJson& json) {
  auto certificate = std::make_shared<Certificate>();
  json.at("code").get_to(certificate->codeHashes);
  for (const CertificateJson& variable : json.at("variables")) {
    certificate->program.addVariable(rationalFrom(variable.at("cost")));
    certificate->variableMeanings.push_back(variable.at("counts"));
  }
  for (const CertificateJson& row : json.at("rows")) {
    certificate->program.rows.push_back(rowFrom(row, certificate->program.costs.size()));
    certificate->duals.push_back(rationalFrom(row.at("dual")));
    certificate->rowMeanings.push_back(row.at("states"));
  }
  return {json.at("method"), static_cast<std::uint64_t>(integerFrom(json.at("bound"), 0, INT64_MAX)),
          certificate};
}

}  // namespace

std::string certificateText(std::span<const EntryBound> bounds, const std::vector<std::string>& options,
                            std::string_view version) {
  std::vector<std::string> claims;
  for (const EntryBound& bound : bounds) claims.push_back(claimText(bound));
  return fmt::format("{{\"format\":{},\n\"options\":{},\n\"jopt\":{},\n\"entries\":[\n{}]}}\n",
                     certificateFormat, compactJson(options), compactJson(version), fmt::join(claims, ",\n"));
}

CertificateFile::CertificateFile(const std::filesystem::path& path) {
  const std::string text = readTextFile(path);
  const auto refuse = [&](const std::exception& cause) {
    return BadInput(fmt::format("{} is no certificate: {}", path.string(), cause.what()));
  };
  try {
    const CertificateJson json = CertificateJson::parse(text);
    if (json.at("format") != certificateFormat) throw BadInput("its format is not known");
    json.at("options").get_to(options_);
    version_ = json.value("jopt", "0.1.0");
    for (const CertificateJson& entry : json.at("entries")) claims_.push_back(claimFrom(entry));
    if (claims_.empty()) throw BadInput("it claims nothing");
  } catch (const CertificateJson::exception& error) {
    throw refuse(error);
  } catch (const BadInput& error) {
    throw refuse(error);
  }
}

}  // namespace jopt
