#include "harness/machine/driver_needs.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "harness/support/scratch.hpp"
#include "harness/support/text.hpp"

namespace bench {

std::optional<CacheFlaw> cache_flaw() {
  std::vector<std::pair<std::string, std::string>> folders;
  for (const char* variable : cache_variables) {
    if (auto folder = environment_variable(variable); !folder.empty())
      folders.emplace_back(variable, folder);
  }
  if (environment_variable("XDG_CACHE_HOME").empty()) {
    const auto home = environment_variable("HOME");
    folders.emplace_back("HOME", home.empty() ? "/tmp/pocl" : home + "/.cache");
  }
  for (const auto& [variable, folder] : folders) {
    const auto flaw = flaw_of_folder(folder);
    if (flaw.empty()) continue;
    const auto* const link = environment_variable(variable.c_str()).empty() ? "without" : "from";
    return CacheFlaw{variable, fmt::format("{} ({} {}) {}", folder, link, variable, flaw)};
  }
  return std::nullopt;
}

std::optional<std::string> completed_path() {
  const auto path = environment_variable("PATH");
  if (std::ranges::count(split(path, ":"), "/usr/bin") > 0) return std::nullopt;
  return path + (path.empty() ? "" : ":") + "/usr/local/bin:/usr/bin:/bin";
}

}  // namespace bench
