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
constexpr std::array driver_variables{"OCL_ICD_VENDORS",
                                      "OCL_ICD_FILENAMES",
                                      "OPENCL_VENDOR_PATH",
                                      "LD_LIBRARY_PATH",
                                      "LD_PRELOAD",
                                      "CUDA_VISIBLE_DEVICES",
                                      "CUDA_CACHE_DISABLE",
                                      "CUDA_FORCE_PTX_JIT",
                                      "CUDA_LAUNCH_BLOCKING",
                                      "ROCR_VISIBLE_DEVICES",
                                      "GPU_DEVICE_ORDINAL",
                                      "GPU_MAX_ALLOC_PERCENT",
                                      "HSA_OVERRIDE_GFX_VERSION",
                                      "HSA_ENABLE_SDMA",

                                      "AMD_COMGR_CACHE",
                                      "NEO_CACHE_PERSISTENT",
                                      "ZE_AFFINITY_MASK",
                                      "IGC_EnableDPEmulation",
                                      "OverrideDefaultFP64Settings",
                                      "CL_CONFIG_CPU_TARGET_ARCH",
                                      "POCL_DEVICES",

                                      "POCL_KERNEL_CACHE",
                                      "POCL_MAX_PTHREAD_COUNT",
                                      "POCL_CPU_MAX_CU_COUNT",
                                      "POCL_MEMORY_LIMIT",
                                      "POCL_AFFINITY",
                                      "POCL_WORK_GROUP_METHOD",
                                      "POCL_MAX_WORK_GROUP_SIZE",
                                      "RUSTICL_ENABLE",
                                      "RUSTICL_FEATURES",
                                      "LP_CL",
                                      "LP_NUM_THREADS",

                                      "MESA_SHADER_CACHE_DISABLE"};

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
  for (const auto names : {std::span<const char* const>(driver_variables),
                           std::span<const char* const>(option_variables)}) {
    for (const char* name : names) {
      if (const char* value = std::getenv(name)) run.environment[name] = value;
    }
  }
  return run;
}

}  // namespace bench
