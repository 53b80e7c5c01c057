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

// Of build times and first calls, which are a compiler's work.
bool is_build_time(const Metric& metric);

Pace pace_of(const DeviceInfo& device, const Result& result, const Metric& metric);

// Whether the figures of this pace say more together than alone.
bool is_pooled(Pace pace);

Noise usual_noise(Pace pace, const Result& result, double figure);

// On top of that, where the device met its power cap: how far it then slows depends on its warmth.
double power_cap_noise(const DeviceInfo& device, const Result& result);

}  // namespace bench
