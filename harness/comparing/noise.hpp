#pragma once

#include "harness/comparing/pace.hpp"
#include "harness/results/statistics.hpp"

// How far two figures may differ by chance. docs/comparing.md explains the method.
namespace bench {

// Speeds are natural logarithms, so that higher is better for times too.
struct Figure {
  double value;        // in the metric's own unit
  double log_speed;    // of the rounds' medians
  double log_fastest;  // of the rounds' fastest samples, which a busy host disturbs least
  double log_peak;     // of the very fastest sample
  double log_slowest;  // of the slowest round's median
  double rounds;       // those left after trimming
  double squares;      // the rounds' scatter about their middle
  double scatter;      // between the quartiles of the samples or, if that is more, of the rounds
  Pace pace;
  Noise usual;
  double power_cap_noise;
};

Figure figure_of(const DeviceInfo& device, const Result& result, const Metric& metric);

// The logarithm of a ratio of speeds, with all that is known of its error.
struct Gap {
  Pace pace;
  double middle;
  double fastest;  // by the fastest samples
  double own_variance;
  double shared_variance;
  double freedom;
  // How much slower, and faster, the host alone may have made the new side.
  double host_loss = 0;
  double host_gain = 0;
  double looks = 1;  // each is one more chance of a false alarm

  // The very fastest sample against the base, which no scatter of the new side can raise.
  struct Ceiling {
    double gap;
    double variance;
  };
  std::optional<Ceiling> ceiling;
};

// `alternated` rounds have felt the machine's drift alike.
Gap gap_between(const Figure& base, const Figure& now, bool alternated = false);

// What the typical one of related gaps is. None if they are too few to have a typical one.
std::optional<Gap> pooled(const std::vector<Gap>& gaps);

struct Speed {
  double ratio;
  Interval interval;
  double resolution;  // a factor above 1: the least change that would stand out from the noise
  bool is_suspect;    // slower than noise usually makes it, which proves nothing yet
};

// The intervals of `family` such speeds all hold together, with 95% confidence.
Speed speed_of(const Gap& gap, std::size_t family);

// Far beyond the base's, the usual noise, and the factor `threshold`.
bool scatter_has_grown(const Figure& base, const Figure& now, double threshold);

}  // namespace bench
