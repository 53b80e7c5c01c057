#include "harness/support/errors.hpp"

#include <cerrno>
#include <system_error>

#include <fmt/core.h>

namespace bench {

std::string words_for(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return "out of memory; see ulimit -v and -d, and the job's memory limit";
  if (dynamic_cast<const std::logic_error*>(&error) != nullptr)
    return fmt::format("{}; this is a bug in bench, and says nothing of the driver", error.what());
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  if (system != nullptr && system->code() == std::errc::resource_unavailable_try_again)
    return "cannot start a thread; see ulimit -u, -v and -s, and the cgroup's pids.max";
  return error.what();
}

void throw_errno(std::string_view action) {
  throw UsageError(fmt::format("{}: {}", action, std::generic_category().message(errno)));
}

}  // namespace bench
