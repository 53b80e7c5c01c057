#pragma once

#include "harness/device/execution.hpp"
#include "harness/results/result.hpp"

namespace bench {

// Adds the metrics cold, cached, from-binary and first-launch. Every program that is timed is also
// launched and checked.
void measure_build_times(Session& session, const Job& job, Execution& execution, Result& result,
                         OutputKeeper* keeper);

}  // namespace bench
