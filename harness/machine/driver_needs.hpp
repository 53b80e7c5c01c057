#pragma once

#include <array>
#include <optional>
#include <string>

// What drivers need of their surroundings: a folder for compiled programs, and a linker.
namespace bench {

// Each moves the cache of some driver.
inline constexpr std::array cache_variables{"POCL_CACHE_DIR",        "CUDA_CACHE_PATH",
                                            "NEO_CACHE_DIR",         "AMD_COMGR_CACHE_DIR",
                                            "MESA_SHADER_CACHE_DIR", "XDG_CACHE_HOME"};

struct CacheFlaw {
  std::string variable;  // that leads to the folder
  std::string words;     // "/home/me/.cache (from HOME) is full"
};

// Of the first folder that a driver may take for its cache, and could not use.
std::optional<CacheFlaw> cache_flaw();

// The PATH with the system's folders at its end; empty if it has them.
std::optional<std::string> completed_path();

}  // namespace bench
