#pragma once

#include <filesystem>

#include "harness/planning/plan.hpp"
#include "harness/protocol/messages.hpp"
#include "harness/results/run_folder.hpp"

namespace bench {

// Writes what a vendor needs about a failed or wrong case into `subfolder` of the run folder.
void write_bug_report(const RunFolder& folder, const std::filesystem::path& subfolder,
                      const Run& run, const Result& result, const PlannedCase& planned,
                      const Evidence& evidence);

}  // namespace bench
