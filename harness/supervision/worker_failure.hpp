#pragma once

#include <string>

#include "harness/results/result.hpp"

namespace bench {

// A worker crashed, hung or reported an error, and is of no further use.
struct WorkerFailure {
  Status status;
  std::string phase;
  std::string cause;
  std::string finding;  // empty where nothing points away from the driver

  // The detail reads "in phase build: killed by SIGSEGV".
  void record_in(Result& result) const {
    result.fail(status, phase, "in phase " + phase + ": " + cause);
    if (!finding.empty()) result.finding = finding;
  }
};

}  // namespace bench
