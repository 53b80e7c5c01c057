#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

// What a driver says about one device.
struct DeviceInfo {
  std::string name;
  std::string vendor;
  std::string type;  // "gpu", "cpu", "accelerator" or "other"
  std::string platform;
  std::string version;
  std::string language_version;
  std::string driver_version;
  std::string uuid;         // empty where the driver has none
  std::string pci_address;  // likewise
  bool full_profile = true;
  std::uint32_t vendor_id = 0;
  std::uint32_t compute_capability = 0;  // NVIDIA's, as 90 for 9.0; else 0
  std::uint32_t compute_units = 0;
  std::uint32_t clock_mhz = 0;
  std::uint64_t global_memory = 0;
  std::uint64_t max_allocation = 0;
  std::uint64_t global_cache = 0;
  std::uint64_t local_memory = 0;
  bool unified_memory = false;
  bool has_images = false;
  std::uint64_t max_work_group = 0;
  std::vector<std::uint64_t> max_work_items;
  std::uint32_t native_float_width = 0;
  std::uint64_t timer_resolution_ns = 0;
  std::vector<std::string> fp32;
  std::vector<std::string> fp64;  // empty without double precision
  std::vector<std::string> extensions;

  bool is_cpu() const { return type == "cpu"; }
  // Whether a work-item should do much, in wide vectors. Mesa's llvmpipe is a CPU that works like a
  // GPU, with one item in each vector lane.
  bool likes_few_items() const { return is_cpu() && !name.starts_with("llvmpipe"); }
  // Never zero, whatever the driver says.
  std::size_t units() const { return std::max(1U, compute_units); }
  // About how many work-items a GPU runs at one time.
  std::size_t items_at_once() const { return 2048UL * compute_units; }
  // Of a CPU's registers.
  std::size_t vector_bytes() const { return native_float_width >= 16 ? 64 : 32; }
  bool has_fp64() const { return !fp64.empty(); }
  bool has_extension(std::string_view extension) const {
    return std::ranges::find(extensions, extension) != extensions.end();
  }
};

struct PlatformInfo {
  std::string name;
  std::string vendor;
  std::string version;
  std::vector<DeviceInfo> devices;
};

}  // namespace bench
