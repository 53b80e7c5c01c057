#pragma once

#include <filesystem>

#include "harness/results/findings.hpp"

namespace bench {

// GPU device nodes under `folder` (/dev) that this user may not open.
Findings check_device_nodes(const std::filesystem::path& folder);

// Low limits on this process. Each counts as an error if `drivers_fail` under it.
Findings check_limits(bool drivers_fail);

}  // namespace bench
