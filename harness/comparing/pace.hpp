#pragma once

#include "harness/results/run.hpp"

// What sets the pace of a figure, and so how much it usually varies from one process to the next.
namespace bench {

enum class Pace {
  device,
  library,  // device work with the host between its steps, timed by the host's clock
  link,
  host,  // launches too short to hide the host's part
  host_memory,
  cpu,
  cpu_memory,
  cpu_wakeup,
  compiler
};

// "GPU kernels", "pinned transfers".
std::string_view to_text(Pace pace);

// Standard deviations of a figure's logarithm, so that 0.01 is 1%.
struct Noise {
  double own;     // which more rounds, or more cases, average out
  double shared;  // the machine's drift, which moves all the figures of a pace in a run together

  double total() const;
};

// How figures of a pace follow the host's own speed.
struct HostTie {
  std::string_view part;  // the `paced_by` of the yardsticks that show it; empty if none do
  // A CPU device is measured between rounds of the yardsticks, which so show its drift as it comes.
  bool is_interleaved = false;
};

// Of build times and first calls, which are a compiler's work.
bool is_build_time(const Metric& metric);

Pace pace_of(const DeviceInfo& device, const Result& result, const Metric& metric);

// Whether the figures of this pace say more together than alone.
bool is_pooled(Pace pace);

// Whether a few more processes tell much about such a figure, and cost little.
bool gains_from_rounds(Pace pace);

HostTie host_tie(Pace pace);

Noise usual_noise(Pace pace, const Result& result, double figure);

// On top of that, where the device met its power cap: how far it then slows depends on its warmth.
double power_cap_noise(const DeviceInfo& device, const Result& result);

}  // namespace bench
