#include "harness/diagnosis/host_check.hpp"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <fnmatch.h>
#include <grp.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fmt/core.h>

#include "harness/support/text.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

bool is_gpu_node(const fs::path& path) {
  const std::array patterns{"kfd", "nvidiactl", "nvidia-uvm", "nvidia[0-9]*", "renderD*"};
  return std::ranges::any_of(patterns, [&](const char* pattern) {
    return fnmatch(pattern, path.filename().c_str(), 0) == 0;
  });
}

Finding closed_node(const fs::path& node, const struct stat& status) {
  const group* owner = getgrgid(status.st_gid);
  const auto group_name =
      owner != nullptr ? std::string(owner->gr_name) : std::to_string(status.st_gid);
  const bool group_suffices = (status.st_mode & 0060) == 0060 && status.st_gid != 0;
  return {"permissions", Severity::warning, node.string(),
          fmt::format(
              "You may not read and write it (mode {:o}, group {}), so its GPU is hidden from you.",
              status.st_mode & 0777, group_name),
          group_suffices ? fmt::format("sudo usermod -aG {} \"$USER\", then log in again",
                                       shell_quoted(group_name))
                         : fmt::format("sudo chmod a+rw {}, and a udev rule to keep it so",
                                       shell_quoted(node.string()))};
}

}  // namespace

Findings check_device_nodes(const fs::path& folder) {
  Findings findings;
  for (const auto& place : {folder, folder / "dri"}) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(place, ignored)) {
      const auto& node = entry.path();
      struct stat status{};
      if (is_gpu_node(node) && stat(node.c_str(), &status) == 0 &&
          faccessat(AT_FDCWD, node.c_str(), R_OK | W_OK, AT_EACCESS) != 0) {
        findings.push_back(closed_node(node, status));
      }
    }
  }
  return findings;
}

Findings check_address_limit(bool drivers_fail) {
  // GPU drivers reserve tens of GiB of addresses that they never fill.
  constexpr rlim_t ample = 64ULL << 30;
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur >= ample) return {};
  return {{"address-space", drivers_fail ? Severity::error : Severity::warning, "ulimit -v",
           fmt::format("Address space is limited to {}. GPU drivers reserve tens of GiB, and "
                       "without them give no platform (-1001){}.",
                       readable_bytes(static_cast<double>(limit.rlim_cur)),
                       drivers_fail ? "; that may be the cause of the other errors" : ""),
           limit.rlim_max >= ample ? "ulimit -v hard"
                                   : "Lift the limit where it is set: `ulimit -v` in a script, "
                                     "`as` in limits.conf, or Slurm's VSizeFactor."}};
}

}  // namespace bench
