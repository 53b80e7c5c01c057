#include "harness/comparing/pools.hpp"

#include <fmt/format.h>

namespace bench {

void Pools::add(const std::string& metric_name, const Gap& gap) {
  // A cold build and a cached one have little to do with each other.
  if (is_pooled(gap.pace))
    gaps_[{gap.pace, gap.pace == Pace::compiler ? metric_name + " " : ""}].push_back(gap);
}

std::vector<Pools::Pool> Pools::all() const {
  std::vector<Pool> pools;
  for (const auto& [kind, gaps] : gaps_) {
    if (const auto gap = pooled(gaps)) {
      pools.push_back(
          {fmt::format("{} {}{} together", gaps.size(), kind.second, to_text(kind.first)), *gap});
    }
  }
  return pools;
}

}  // namespace bench
