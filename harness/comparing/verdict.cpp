#include "harness/comparing/verdict.hpp"

#include <array>

namespace bench {

std::string_view to_text(Verdict verdict) {
  constexpr std::array names{"newly wrong", "newly failing", "outputs changed", "missing",
                             "slower",      "unsteady",      "still wrong",     "still failing",
                             "incomplete",  "not compared",  "changed",         "inconclusive",
                             "faster",      "new",           "within noise",    "same"};
  return names.at(static_cast<std::size_t>(verdict));
}

Verdict verdict_on(const Speed& speed, double threshold) {
  const auto [low, high] = speed.interval;
  if (high < 1 && speed.ratio < 1 / threshold) return Verdict::slower;
  if (low > 1 && speed.ratio > threshold) return Verdict::faster;
  if (low >= 1 / threshold && (high <= threshold || low > 1)) return Verdict::same;
  return speed.is_suspect ? Verdict::inconclusive : Verdict::within_noise;
}

double Criteria::threshold_for(Pace pace) const {
  constexpr double points_wider_for_builds = 25;
  return 1 + (threshold_percent + (pace == Pace::compiler ? points_wider_for_builds : 0)) / 100;
}

bool Criteria::is_slower(const Gap& gap, std::size_t family) const {
  return verdict_on(speed_of(gap, family), threshold_for(gap.pace)) == Verdict::slower;
}

bool Criteria::fails(Verdict verdict) const {
  return verdict <= (strict ? Verdict::inconclusive : Verdict::not_compared);
}

}  // namespace bench
