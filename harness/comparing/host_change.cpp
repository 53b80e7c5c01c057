#include "harness/comparing/host_change.hpp"

#include <cmath>

#include <fmt/core.h>

namespace bench {
namespace {

// A host that is this many times slower is taken by other work, and has not merely drifted.
const double busy_loss = std::log(1.5);

constexpr std::array<std::pair<std::string_view, std::string_view>, 3> parts{
    {{pace::host, "on all cores"},
     {pace::one_core, "on one core"},
     {pace::host_memory, "in memory"}}};

// The share of a pool's usual drift that interleaved yardsticks do not show.
constexpr double drift_left = 0.5;

}  // namespace

HostChange::HostChange(const Run& base, const Run& now) {
  for (const auto& [part, words] : parts) {
    std::vector<double> typical;
    std::vector<double> worst;
    for (const auto& later : now.yardsticks) {
      const Result* earlier = base.yardstick(later.name);
      if (earlier == nullptr || later.metrics.empty() || later.paced_by != part) continue;
      const double before = figure_of({}, *earlier, earlier->metrics.front()).log_speed;
      const auto figure = figure_of({}, later, later.metrics.front());
      typical.push_back(figure.log_speed - before);
      worst.push_back(figure.log_slowest - before);
    }
    if (!typical.empty()) shifts_[part] = {median(typical), median(worst)};
  }
}

void HostChange::allow_for(Gap& gap, bool is_pool) const {
  const auto tie = host_tie(gap.pace);
  const auto found = shifts_.find(tie.part);
  if (found == shifts_.end()) return;
  const auto [typical, worst] = found->second;
  gap.host_loss = std::max(0.0, tie.is_interleaved && !is_pool ? -worst : -typical);
  gap.host_gain = std::max(0.0, typical);
  if (tie.is_interleaved && is_pool) gap.shared_variance *= drift_left * drift_left;
}

// The speed of memory is no sign of it: on shared machines that jumps by itself.
bool HostChange::was_busy(Pace pace) const {
  const auto lost = [&](std::string_view part, double Shift::* which) {
    return shifts_.contains(part) && -(shifts_.at(part).*which) >= busy_loss;
  };
  return lost(pace::host, host_tie(pace).is_interleaved ? &Shift::worst : &Shift::typical) ||
         lost(pace::one_core, &Shift::typical);
}

std::vector<Difference> HostChange::differences() const {
  std::vector<Difference> found;
  for (const auto& [part, words] : parts) {
    if (!shifts_.contains(part) || std::abs(shifts_.at(part).typical) < busy_loss) continue;
    found.push_back({fmt::format("the host's own speed {}", words), "100%",
                     fmt::format("{:.0f}%", 100 * std::exp(shifts_.at(part).typical))});
  }
  return found;
}

}  // namespace bench
