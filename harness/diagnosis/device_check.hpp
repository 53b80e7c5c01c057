#pragma once

#include "harness/planning/plan.hpp"
#include "harness/results/findings.hpp"
#include "harness/supervision/inventory.hpp"

namespace bench {

// The cases with which a device is examined.
struct Examination {
  PlannedCase trivial;
  PlannedCase constants;
  PlannedCase constants_under_comma;
  PlannedCase timed;
  CaseSelection checks;  // of which those of a quick run are made
};

// Context, empty build, launch, constants, timer, arithmetic, transfers and locale. Each case meets
// the cache that it meets in a run.
Findings check_device(Workshop& workshop, const Examination& cases, const Driver& driver,
                      const Device& device);

// Loads drivers that work alone into one process, as an ordinary program would, and builds on each
// of their devices.
Findings check_together(Workshop& workshop, const Examination& cases, const Inventory& inventory,
                        const std::vector<std::size_t>& drivers);

}  // namespace bench
