#include "harness/machine/memory_budget.hpp"

#include <algorithm>
#include <cstdlib>

#include <sys/resource.h>
#include <unistd.h>

#include <fmt/core.h>

#include "harness/machine/system_files.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

// Kept free of buffers: what a driver, its compiler and our references fill, and the addresses that
// they reserve. A driver and we have a thread on each core, each with a stack and a heap.
constexpr double working_memory = 512 << 20;
constexpr double working_addresses = 768 << 20;
constexpr double addresses_for_a_core = 2 * (8 + 64) << 20;

double physical_memory() {
  return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

std::optional<double> control_group_memory() {
  const auto limit = control_group_limit("memory", "memory.limit_in_bytes", "memory.max");
  return limit && *limit < physical_memory() ? limit : std::nullopt;
}

// The smallest cases are tried under any limit.
MemoryBudget left_under(std::string_view name, double limit, double reserve) {
  return {fmt::format("what is left under {} of {}", name, readable_bytes(limit)),
          std::max(limit - reserve, limit / 8)};
}

}  // namespace

std::vector<MemoryBudget> memory_budgets() {
  std::vector<MemoryBudget> budgets{{"the host's memory", physical_memory()}};
  if (const auto limit = control_group_memory())
    budgets.push_back(left_under("the cgroup's memory limit", *limit, working_memory));
  for (const auto& [resource, name] :
       {std::pair{RLIMIT_AS, "the ulimit -v"}, {RLIMIT_DATA, "the ulimit -d"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    budgets.push_back(left_under(name, static_cast<double>(limit.rlim_cur),
                                 working_addresses + addresses_for_a_core * host_cores()));
    budgets.back().covers_device_memory = resource == RLIMIT_AS;
  }
  return budgets;
}

std::string memory_bound() {
  const auto limit = control_group_memory();
  return limit ? "the cgroup's limit is " + readable_bytes(*limit)
               : "the machine has " + readable_bytes(physical_memory());
}

std::size_t out_of_memory_kills() {
  return std::strtoull(system_fact("/proc/vmstat", "oom_kill").c_str(), nullptr, 10);
}

}  // namespace bench
