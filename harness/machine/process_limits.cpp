#include "harness/machine/process_limits.hpp"

#include <array>

#include <sys/resource.h>

#include <fmt/core.h>

#include "harness/machine/system_files.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

struct Need {
  int resource;
  const char* name;
  rlim_t ample;
  bool in_bytes = true;
};

rlim_t limit_on(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

}  // namespace

std::vector<TightLimit> tight_limits() {
  // bench, a worker and a CPU driver each have a thread on every core.
  const rlim_t threads = 32 + 4 * host_cores();
  // GPU drivers reserve tens of GiB of addresses that they never fill, and open files for each
  // card. A CPU driver keeps local and private memory on its threads' stacks.
  const std::array needs{Need{RLIMIT_AS, "ulimit -v", 64ULL << 30},
                         Need{RLIMIT_DATA, "ulimit -d", 4ULL << 30},
                         Need{RLIMIT_STACK, "ulimit -s", 8 << 20},
                         Need{RLIMIT_FSIZE, "ulimit -f", 64 << 20},
                         Need{RLIMIT_NOFILE, "ulimit -n", 256, false},
                         Need{RLIMIT_NPROC, "ulimit -u", threads, false}};
  std::vector<TightLimit> tight;
  for (const auto& need : needs) {
    const auto limit = limit_on(need.resource);
    if (limit >= need.ample) continue;
    tight.push_back(
        {need.name,
         need.in_bytes ? readable_bytes(static_cast<double>(limit)) : std::to_string(limit),
         need.resource == RLIMIT_AS});
  }
  if (const auto tasks = control_group_limit("pids", "pids.max", "pids.max");
      tasks && *tasks < static_cast<double>(threads)) {
    tight.push_back({"the cgroup's pids.max", fmt::format("{}", *tasks)});
  }
  return tight;
}

void require_open_files() {
  constexpr rlim_t fewest = 32;
  if (const auto limit = limit_on(RLIMIT_NOFILE); limit < fewest) {
    throw UsageError(
        fmt::format("ulimit -n allows {} open files, but bench needs {} and a GPU's driver more; "
                    "raise it to 1024",
                    limit, fewest));
  }
}

void require_stack() {
  constexpr rlim_t least = 512 << 10;
  if (limit_on(RLIMIT_STACK) < least)
    throw UsageError("ulimit -s allows under 512 KiB of stack; raise it to 8192");
}

}  // namespace bench
