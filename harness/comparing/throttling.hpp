#pragma once

#include <algorithm>

#include "harness/results/result.hpp"

// A run holds the reasons for throttling as text. A healthy card meets its power cap; every other
// reason is heat or a power brake.
namespace bench {

inline bool is_power_cap(std::string_view reason) {
  return reason == power_cap;
}

inline bool met_power_cap(const Telemetry& telemetry) {
  return std::ranges::any_of(telemetry.throttle_reasons, is_power_cap);
}

}  // namespace bench
