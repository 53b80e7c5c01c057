#pragma once

#include <string>
#include <vector>

namespace bench {

// How much a worker's buffers may take under one limit.
struct MemoryBudget {
  std::string name;  // "the host's memory"
  double bytes;
  bool covers_device_memory = false;  // which takes addresses too
};

// One for the machine, and one for each limit on this process.
std::vector<MemoryBudget> memory_budgets();

// "the cgroup's limit is 2 GiB", or what else bounds the memory that is in use.
std::string memory_bound();

// How many processes Linux has killed for lack of memory, the machine's or a control group's.
std::size_t out_of_memory_kills();

}  // namespace bench
