#include "harness/machine/system_files.hpp"

#include <algorithm>
#include <fstream>

#include "harness/support/text.hpp"

namespace bench {

namespace fs = std::filesystem;

std::string system_fact(const fs::path& file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(key)) continue;
    std::erase(line, '"');
    return trimmed(line.substr(std::min(line.find_first_not_of("=: \t", key.size()), line.size())));
  }
  return {};
}

std::optional<double> control_group_limit(const std::string& controller, const char* file_v1,
                                          const char* file_v2) {
  std::optional<double> lowest;
  std::ifstream lines("/proc/self/cgroup");
  // Each line is "NUMBER:CONTROLLERS:PATH", with no controllers in version 2.
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    if (!controllers.empty() && std::ranges::count(split(controllers, ","), controller) == 0)
      continue;
    auto folder = fs::path("/sys/fs/cgroup") / controllers;
    // A container sees its own group at the top, whatever its path says.
    for (const auto& part : split("./" + path, "/")) {
      folder /= part;
      double limit = 0;  // "max" is no number
      if (std::ifstream(folder / (controllers.empty() ? file_v2 : file_v1)) >> limit)
        lowest = std::min(limit, lowest.value_or(limit));
    }
  }
  return lowest;
}

double seconds_without_a_core() {
  double total_ns = 0;
  std::error_code ignored;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", ignored)) {
    double running_ns = 0;
    double waiting_ns = 0;
    std::ifstream(thread.path() / "schedstat") >> running_ns >> waiting_ns;
    total_ns += waiting_ns;
  }
  return total_ns / 1e9;
}

}  // namespace bench
