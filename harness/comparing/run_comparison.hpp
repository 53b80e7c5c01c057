#pragma once

#include <optional>

#include "harness/comparing/differences.hpp"
#include "harness/comparing/noise.hpp"

namespace bench {

// Worst first.
enum class Verdict {
  newly_wrong,
  newly_failing,
  missing,
  slower,
  not_compared,
  changed,
  inconclusive,
  faster,
  added,
  same
};

std::string_view to_text(Verdict verdict);

// `threshold` is a factor above 1.
Verdict verdict_on(const Speed& speed, double threshold);

struct Criteria {
  double threshold_percent = 5;
  bool strict = false;

  double threshold_for(const Metric& metric) const;  // as a factor above 1
  bool fails(Verdict verdict) const;
};

// What became of one metric of one case, or of a whole case or device that has none.
struct Change {
  std::string device;  // "0: NAME"
  std::string name;
  std::string variant;
  std::string params;
  std::string metric;
  std::string unit;
  std::optional<double> base;
  std::optional<double> now;
  std::optional<Speed> speed;
  Verdict verdict = Verdict::same;
  std::string detail;
  bool is_negligible = false;  // a build so short that its ratio means nothing
  bool is_point = false;       // of a curve, so that only its sizes tell it from its neighbours
  // The results behind it, as indices into each run's.
  std::optional<std::size_t> base_result;
  std::optional<std::size_t> new_result;

  std::string label() const;
};

struct RunComparison {
  Criteria criteria;
  std::vector<Difference> environment;
  std::vector<Change> changes;  // worst first

  bool fails() const;
  // "REGRESSION: 2 slower, 40 same".
  std::string headline() const;
};

// `base_name` is how the user would name the base run on a command line.
RunComparison compare_runs(const Run& base, const Run& now, const Criteria& criteria,
                           const std::string& base_name);

}  // namespace bench
