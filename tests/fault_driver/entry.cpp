// What the ICD loader calls. We hand out the real driver's own objects, having redirected entries
// of the dispatch table that they all point to.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/fault_driver/faults.hpp"

namespace fault_driver {

cl_icd_dispatch real{};

namespace {

cl_platform_id wrap_real_platform() {
  const char* library = std::getenv("FAULT_DRIVER");
  void* handle = dlopen(library != nullptr ? library : "libpocl.so.2", RTLD_LAZY);
  if (handle == nullptr) return nullptr;
  const auto lookup =
      reinterpret_cast<void* (*)(const char*)>(dlsym(handle, "clGetExtensionFunctionAddress"));
  cl_platform_id platform = nullptr;
  reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(lookup("clIcdGetPlatformIDsKHR"))(1, &platform,
                                                                                nullptr);
  if (platform == nullptr) return nullptr;

  auto* table = *reinterpret_cast<cl_icd_dispatch**>(platform);
  // A 1.2 driver's table ends where the 2.0 entries begin.
  constexpr auto size = offsetof(cl_icd_dispatch, clCreateCommandQueueWithProperties);
  std::copy_n(reinterpret_cast<const char*>(table), size, reinterpret_cast<char*>(&real));
  const auto into_page = reinterpret_cast<std::uintptr_t>(table) % sysconf(_SC_PAGESIZE);
  mprotect(reinterpret_cast<char*>(table) - into_page, into_page + size, PROT_READ | PROT_WRITE);
  hook_clocks(*table);
  hook_queries(*table);
  hook_builds(*table);
  hook_commands(*table);
  return platform;
}

bool refuses_platform() {
  if (const auto variable = fault("hidden-by")) return std::getenv(variable->c_str()) != nullptr;
  if (!fault("fixed-addresses")) return fault("no-platform").has_value();
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return mmap(reinterpret_cast<void*>(0x200000000), 24ULL << 30, PROT_NONE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1,
              0) == MAP_FAILED;
}

cl_int platform_ids(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  static auto* const platform = wrap_real_platform();
  static const bool none = platform == nullptr || refuses_platform();
  if (const auto rival = fault("conflict");
      rival && dlopen(rival->c_str(), RTLD_LAZY | RTLD_NOLOAD) != nullptr)
    std::abort();
  if (count != nullptr) *count = none ? 0 : 1;
  if (none) return CL_PLATFORM_NOT_FOUND_KHR;
  if (capacity > 0) *platforms = platform;
  return CL_SUCCESS;
}

cl_int platform_info(cl_platform_id platform, cl_platform_info key, size_t size, void* value,
                     size_t* needed) {
  return real.clGetPlatformInfo(platform, key, size, value, needed);
}

[[gnu::constructor]] void on_load() {
  if (fault("chatter")) std::puts("{\"event\": \"chatter\"} from /home/someone/driver.c");
  strikes("load");
}

}  // namespace
}  // namespace fault_driver

extern "C" [[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* name) {
  const std::string_view wanted = name;
  if (wanted == "clIcdGetPlatformIDsKHR")
    return reinterpret_cast<void*>(fault_driver::platform_ids);
  if (wanted == "clGetPlatformInfo") return reinterpret_cast<void*>(fault_driver::platform_info);
  return nullptr;
}
