#pragma once

#include <functional>

#include "harness/results/findings.hpp"
#include "harness/supervision/workshop.hpp"

// Finds out by experiment whether a driver fails only for its cache or its PATH.
namespace bench {

// Adopts the fewest workarounds with which a worker of `spec` `works`, if it still does not without
// them. True if it has adopted any.
bool work_around(Workshop& workshop, const WorkerSpec& spec,
                 const std::function<bool(const WorkerSpec&)>& works);

// One warning for each that the driver has needed.
Findings workaround_findings(Workshop& workshop, const std::string& library);

}  // namespace bench
