#pragma once

#include <filesystem>

#include "harness/comparing/run_comparison.hpp"

namespace bench {

// A folder that is no run itself, but holds some.
bool is_fleet_folder(const std::filesystem::path& path);

// Holds each node against its own earlier run, and each case of a model over all the nodes.
RunComparison compare_fleets(const std::filesystem::path& base, const std::filesystem::path& now,
                             Criteria criteria);

}  // namespace bench
