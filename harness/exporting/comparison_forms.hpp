#pragma once

#include "harness/comparing/run_comparison.hpp"
#include "harness/exporting/table.hpp"
#include "harness/results/json.hpp"

namespace bench {

// The changes of one device, or of one run outside its devices.
struct ComparisonPart {
  Site site;
  std::vector<const Change*> changes;
};

// In the order of their worst changes.
std::vector<ComparisonPart> parts_of(const RunComparison& comparison);

// For people. Cases that are the same and have no figure are left out, and of a node in a fleet
// all that did not change.
Table change_table(const ComparisonPart& part);
Table sensitivity_table(const RunComparison& comparison);
constexpr std::string_view sensitivity_title = "The least slowdown that it could have seen";

std::string comparison_markdown(const RunComparison& comparison);
std::string comparison_csv(const RunComparison& comparison);
Json comparison_json(const RunComparison& comparison);

}  // namespace bench
