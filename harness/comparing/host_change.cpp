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

double allowance(double loss, const HostTie& tie) {
  return std::max(0.0, loss) * (loss < busy_loss ? tie.under_drift : tie.when_busy);
}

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
  gap.host_loss = allowance(is_pool ? -typical : -worst, tie);
  gap.host_gain = allowance(typical, tie);
  if (is_pool) gap.shared_variance *= tie.drift_left * tie.drift_left;
}

bool HostChange::disturbs(Pace pace) const {
  const auto found = shifts_.find(host_tie(pace).part);
  return found != shifts_.end() && -found->second.worst >= busy_loss;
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
