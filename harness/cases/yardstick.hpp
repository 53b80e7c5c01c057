#pragma once

#include <string>
#include <vector>

#include "harness/cases/job.hpp"

// Work for the host's own processor, with no driver. It tells a busy host from a worse driver, and
// gives a workload's speed-up over C++.
namespace bench {

struct HostJob {
  Buffer output;  // whose values have no key
  double work = 0;
  std::function<void(std::span<std::byte> output)> compute;
};

// What of the host a yardstick keeps busy.
enum class HostPart { all_cores, one_core, memory };

struct Yardstick {
  std::string name;
  std::string summary;
  std::string unit;  // 10^9 of the job's work a second
  HostPart part = HostPart::all_cores;
  std::size_t bytes = 0;             // that it holds for a whole run, where that is much
  std::function<HostJob()> prepare;  // makes its inputs
};

// A file under kernels/ adds a yardstick by defining one of these.
struct HostWorkload {
  explicit HostWorkload(Yardstick (*declare)());
};

// By name.
const std::vector<Yardstick>& all_yardsticks();

}  // namespace bench
