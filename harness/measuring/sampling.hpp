#pragma once

#include <cstddef>
#include <span>

#include "harness/device/timing.hpp"

// How long to measure, and which clock to believe. Pure rules: no device is needed.
namespace bench {

struct Budget {
  double warm_up_seconds;
  double sampling_seconds;
};

// A CPU shares its cores and memory with the rest of the machine, so it needs longer.
Budget time_budget(bool quick, bool cpu);

// The batch to try after one of `launches` took `seconds`. It stops growing once a sample is long
// enough to hide the cost of waiting for it.
std::size_t next_batch(std::size_t launches, double seconds);

std::size_t sample_count(double sample_seconds, double budget_seconds);

// Whether the driver's event times agree with the host clock around them.
bool events_agree_with_host(std::span<const Timing> samples);

// Whether they would, but for the time that the process spent waiting for a core.
bool waiting_explains_events(std::span<const Timing> samples, double waited_seconds);

}  // namespace bench
