#include "harness/results/provenance.hpp"

#include <array>
#include <span>

#include <sys/utsname.h>

#include <fmt/chrono.h>

#include "harness/machine/system_files.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

// A fixed list: the whole environment would hold secrets.
constexpr std::array selecting_variables{
    "OCL_ICD_VENDORS",  "OCL_ICD_FILENAMES",    "OPENCL_VENDOR_PATH",   "LD_LIBRARY_PATH",
    "LD_PRELOAD",       "CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL",
    "ZE_AFFINITY_MASK", "POCL_DEVICES",         "RUSTICL_ENABLE",       "LP_CL"};

utsname system_names() {
  utsname names{};
  uname(&names);
  return names;
}

}  // namespace

std::string_view program_version() {
  return BENCH_VERSION;
}

std::string node_name() {
  const auto slurm = environment_variable("SLURMD_NODENAME");
  return slurm.empty() ? system_names().nodename : slurm;
}

Run start_run() {
  const auto system = system_names();
  Run run;
  run.program_version = program_version();
  run.started = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
  run.host = {.name = node_name(),
              .os = system_fact("/etc/os-release", "PRETTY_NAME"),
              .kernel = fmt::format("{} {} {}", system.sysname, system.release, system.machine),
              .cpu = system_fact("/proc/cpuinfo", "model name"),
              .cores = host_cores()};
  for (const auto names : {std::span<const char* const>(selecting_variables),
                           std::span<const char* const>(behaviour_variables),
                           std::span<const char* const>(option_variables)}) {
    for (const char* name : names) {
      if (const char* value = std::getenv(name)) run.environment[name] = value;
    }
  }
  return run;
}

}  // namespace bench
