#pragma once

#include <exception>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "harness/results/findings.hpp"
#include "harness/results/run.hpp"

// The JSON form of each record, shared by run.json, `devices --json` and the workers' messages.
namespace bench {

using Json = nlohmann::ordered_json;

void to_json(Json&, const PlatformInfo&);
void to_json(Json&, const Driver&);
void to_json(Json&, const Device&);
void to_json(Json&, const Result&);
void to_json(Json&, const Run&);
void to_json(Json&, const Finding&);

void from_json(const Json&, PlatformInfo&);
void from_json(const Json&, Device&);
void from_json(const Json&, Result&);
void from_json(const Json&, Run&);

// To six significant digits, which is all that a measurement is worth.
double rounded(double value);

// Without the JSON library's own code for it.
std::string cause_of(const std::exception& error);

// Bytes that are not UTF-8, which a driver may well return, become U+FFFD.
std::string to_text(const Json& json, int indent = -1);

}  // namespace bench
