#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/results/result.hpp"
#include "harness/support/errors.hpp"

namespace bench {

enum class Severity {
  error,    // stops or falsifies a program here
  warning,  // a real fault that only some programs meet
  note,     // harmless
};

std::string_view to_text(Severity severity);

struct Finding {
  std::string id;
  Severity severity;
  std::string subject;
  std::string cause;  // what is wrong, with the evidence
  std::string fix;
  bool is_wrong_result = false;
};

using Findings = std::vector<Finding>;

// The id of the finding that a case's status and phase amount to; empty if it did not fail.
std::string finding_for(Status status, std::string_view phase);

// Why a user's kernel was left unchecked, although it gave an answer.
namespace doubt {
constexpr const char* varies = "kernel-varies";
constexpr const char* disputed = "drivers-disagree";
constexpr const char* undefined = "kernel-undefined";

constexpr bool is_one(std::string_view id) {
  return id == varies || id == disputed || id == undefined;
}
}  // namespace doubt

// Whose fault a finding is.
enum class Party { driver, machine, kernel, bench, undecided };
Party party_of(std::string_view id);

// The cure that fits any finding with this id.
std::string general_fix(std::string_view id);

// What `bench run` says next to such a failure.
std::string advice_for(std::string_view id);

ExitCode exit_code(const Findings& findings);

}  // namespace bench
