#include "harness/comparing/sensitivity.hpp"

#include <fmt/format.h>

namespace bench {
namespace {

using Percents = std::map<Pace, std::vector<double>>;

Percents visible_slowdowns(const RunComparison& comparison, bool of_pools) {
  Percents percents;
  for (const auto& change : comparison.changes) {
    if (!change.gap || !change.speed || change.is_negligible || change.pool.empty() == of_pools)
      continue;
    const double threshold = comparison.criteria.threshold_for(change.gap->pace);
    percents[change.gap->pace].push_back(100 * (std::max(threshold, change.speed->resolution) - 1));
  }
  return percents;
}

}  // namespace

std::vector<Sensitivity> sensitivities(const RunComparison& comparison) {
  const auto pools = visible_slowdowns(comparison, /*of_pools=*/true);
  std::vector<Sensitivity> found;
  for (const auto& [pace, percents] : visible_slowdowns(comparison, /*of_pools=*/false)) {
    auto& one = found.emplace_back(Sensitivity{pace, percents.size(), median(percents)});
    if (pools.contains(pace) && median(pools.at(pace)) < one.alone)
      one.together = median(pools.at(pace));
  }
  return found;
}

std::string sensitivity_in_brief(const RunComparison& comparison) {
  std::vector<double> all;
  for (const auto& [pace, percents] : visible_slowdowns(comparison, /*of_pools=*/false))
    all.insert(all.end(), percents.begin(), percents.end());
  if (all.empty()) return {};
  double least = median(all);
  const auto typical = percent_text(least) + " in a typical case";
  std::string pool;
  for (const auto& one : sensitivities(comparison)) {
    if (!one.together || *one.together >= least) continue;
    least = *one.together;
    pool = fmt::format(", and of {} in all {} together", percent_text(least), to_text(one.pace));
  }
  return typical + pool;
}

std::string percent_text(double percent) {
  return percent < 10 ? fmt::format("{:.2g}%", percent) : fmt::format("{:.0f}%", percent);
}

}  // namespace bench
