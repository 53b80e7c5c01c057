#include "harness/diagnosis/host_check.hpp"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <fnmatch.h>
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fmt/core.h>

#include "harness/machine/process_limits.hpp"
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

Findings check_limits(bool drivers_fail) {
  Findings findings;
  for (const auto& limit : tight_limits()) {
    findings.push_back(
        {limit.is_address_space ? "address-space" : "limit",
         drivers_fail ? Severity::error : Severity::warning, limit.name,
         fmt::format(
             "It is only {}. {}{}.", limit.value,
             limit.is_address_space
                 ? "GPU drivers reserve tens of GiB, and without them give no platform (-1001)"
                 : "A sound driver may fail under so little",
             drivers_fail ? "; that may be the cause of the other errors" : ""),
         "Lift the limit where it is set: by ulimit in a script, in limits.conf, or by the batch "
         "system (Slurm's VSizeFactor and PropagateResourceLimits)."});
  }
  return findings;
}

}  // namespace bench
