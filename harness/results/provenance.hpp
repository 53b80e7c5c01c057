#pragma once

#include <array>
#include <string>
#include <string_view>

#include "harness/results/run.hpp"

namespace bench {

// Variables through which drivers add options to every build.
inline constexpr std::array option_variables{
    "POCL_EXTRA_BUILD_FLAGS",     "AMD_OCL_BUILD_OPTIONS",        "AMD_OCL_BUILD_OPTIONS_APPEND",
    "CLOVER_EXTRA_BUILD_OPTIONS", "CLOVER_EXTRA_COMPILE_OPTIONS", "OCLGRIND_BUILD_OPTIONS",
    "CLBLAST_BUILD_OPTIONS"};

// Others that change how a driver works, but not which drivers and devices there are.
inline constexpr std::array behaviour_variables{
    "CUDA_CACHE_DISABLE",        "CUDA_FORCE_PTX_JIT",
    "CUDA_LAUNCH_BLOCKING",      "GPU_MAX_ALLOC_PERCENT",
    "HSA_OVERRIDE_GFX_VERSION",  "HSA_ENABLE_SDMA",
    "AMD_COMGR_CACHE",           "NEO_CACHE_PERSISTENT",
    "IGC_EnableDPEmulation",     "OverrideDefaultFP64Settings",
    "CL_CONFIG_CPU_TARGET_ARCH", "POCL_KERNEL_CACHE",
    "POCL_MAX_PTHREAD_COUNT",    "POCL_CPU_MAX_CU_COUNT",
    "POCL_MEMORY_LIMIT",         "POCL_AFFINITY",
    "POCL_WORK_GROUP_METHOD",    "POCL_MAX_WORK_GROUP_SIZE",
    "RUSTICL_FEATURES",          "LP_NUM_THREADS",
    "MESA_SHADER_CACHE_DISABLE"};

std::string_view program_version();

// Slurm's name for this node, else the host's.
std::string node_name();

// A run that knows its program, time, host, and the variables that change a driver's behaviour.
Run start_run();

}  // namespace bench
