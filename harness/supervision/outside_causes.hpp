#pragma once

#include <filesystem>
#include <string>

#include "harness/supervision/child_process.hpp"
#include "harness/supervision/worker_failure.hpp"

// Causes of a failure that lie outside the driver, and that show without an experiment.
namespace bench {

struct Cause {
  std::string words;
  std::string finding;  // empty for what a driver can do by itself
};

// `memory_kills` is what out_of_memory_kills() gave when the process began.
Cause cause_of_death(const Ending& ending, std::size_t memory_kills);

// Gives a failure that has no finding the one that the driver's `output` names or, failing that,
// the one of a limit or a `scratch` folder under which a sound driver may fail too.
void look_beyond_the_driver(WorkerFailure& failure, const std::string& output,
                            const std::filesystem::path& scratch);

}  // namespace bench
