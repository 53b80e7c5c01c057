#include "harness/results/cautions.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "harness/cases/case.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

using Results = std::vector<const Result*>;

std::string unchecked_cases(Results results) {
  std::erase_if(results, [](const Result* result) { return !result->is_unchecked(); });
  if (results.empty()) return {};
  const auto first = case_label(results.front()->name, results.front()->variant);
  return results.size() == 1
             ? first + " could not be checked"
             : fmt::format("{} and {} more could not be checked", first, results.size() - 1);
}

std::string slowdowns(const Results& results) {
  std::set<std::string> reasons;
  for (const Result* result : results) {
    const auto& own = result->telemetry.throttle_reasons;
    reasons.insert(own.begin(), own.end());
  }
  reasons.erase(std::string(power_cap));
  return reasons.empty() ? "" : fmt::format("it was slowed by {}", fmt::join(reasons, " and "));
}

// An idle link may narrow to save power, so only its widest counts, and only if it was put to use.
std::string narrow_link(const Results& results) {
  double lanes = 0;
  double possible = 0;
  for (const Result* result : results) {
    lanes = std::max(lanes, result->telemetry.reading("pcie_width"));
    if (result->paced_by == pace::link)
      possible = std::max(possible, result->telemetry.reading("max_pcie_width"));
  }
  return lanes > 0 && lanes < possible ? fmt::format("its link has {} lanes of {}", lanes, possible)
                                       : "";
}

}  // namespace

std::vector<Caution> cautions_of(const Run& run, const Device& device) {
  Results results;
  for (const auto& result : run.results) {
    if (result.device == device.index) results.push_back(&result);
  }
  std::vector<Caution> cautions{{device.index, "unchecked", unchecked_cases(results)},
                                {device.index, "slowed", slowdowns(results)},
                                {device.index, "narrow-link", narrow_link(results)}};
  cautions.insert(cautions.end(), run.cautions.begin(), run.cautions.end());
  std::erase_if(cautions, [&](const Caution& one) {
    return one.device != device.index || one.detail.empty();
  });
  for (auto& caution : cautions) caution.detail = one_line(caution.detail);
  return cautions;
}

}  // namespace bench
