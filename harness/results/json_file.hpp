#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "harness/results/json.hpp"
#include "harness/support/files.hpp"

// The JSON files that users keep. Each begins with its format_version.
namespace bench {

std::string versioned_text(int version, const Json& fields);

// Whatever goes wrong, in `take` too, becomes a UsageError that names the file and the cause.
void read_versioned_file(const std::filesystem::path& file, decltype(read_file)* read,
                         std::string_view kind, int newest_version,
                         const std::function<void(const Json&)>& take);

}  // namespace bench
