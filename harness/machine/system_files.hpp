#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// What Linux tells of the machine and of this process.
namespace bench {

// The value on the first line that begins with `key` and a separator; empty if there is none.
std::string system_fact(const std::filesystem::path& file, std::string_view key);

// The lowest value that this process's control groups, or any above them, give to a limit of
// `controller`. Its file has one name in version 1 of their interface, and one in version 2.
std::optional<double> control_group_limit(const std::string& controller, const char* file_v1,
                                          const char* file_v2);

// How long this process's threads have been ready to run, but had no core.
double seconds_without_a_core();

}  // namespace bench
