#pragma once

#include <vector>

#include "harness/results/run.hpp"

namespace bench {

// Those that the run has stored for the device, and those that its results show: checks that could
// not be run, heat or a power brake, and a narrow link.
std::vector<Caution> cautions_of(const Run& run, const Device& device);

}  // namespace bench
