#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "harness/supervision/worker_failure.hpp"

namespace bench {

// Decides when to stop trying a phase that keeps failing on the devices of one driver.
class Patience {
 public:
  void passed(std::size_t device, const std::string& phase);
  void failed(std::size_t device, const WorkerFailure& failure);

  // Why a case should not even be tried, if a phase that it needs has been given up.
  std::optional<WorkerFailure> refusal(std::size_t device, bool compiles) const;

 private:
  struct Record {
    bool ever_passed = false;
    std::size_t streak = 0;
    std::optional<WorkerFailure> latest;

    bool exhausted() const;
  };

  std::map<std::pair<std::size_t, std::string>, Record> records_;
  // Devices share their driver's compiler. These are its failures since it last built anything.
  Record compiler_;
  std::set<std::size_t> devices_failing_to_build_;
};

}  // namespace bench
