#pragma once

#include "harness/comparing/noise.hpp"

namespace bench {

// Worst first.
enum class Verdict {
  newly_wrong,
  newly_failing,
  outputs_changed,
  missing,
  slower,
  unsteady,
  still_wrong,
  still_failing,
  incomplete,
  not_compared,
  changed,
  inconclusive,
  faster,
  added,
  within_noise,
  same
};

std::string_view to_text(Verdict verdict);

// `threshold` is a factor above 1.
Verdict verdict_on(const Speed& speed, double threshold);

// More rounds could settle it.
constexpr bool is_undecided(Verdict verdict) {
  return verdict == Verdict::inconclusive || verdict == Verdict::within_noise;
}

struct Criteria {
  double threshold_percent = 5;
  bool strict = false;
  std::size_t pairs_of_runs = 1;  // that are judged together, and share one chance of a false alarm

  double threshold_for(Pace pace) const;  // as a factor above 1
  bool is_slower(const Gap& gap, std::size_t family) const;
  bool fails(Verdict verdict) const;
};

}  // namespace bench
