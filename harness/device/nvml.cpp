#include "harness/device/nvml.hpp"

#include <array>

#include <dlfcn.h>

namespace bench {
namespace {

// Values of nvml.h, which only the CUDA toolkit installs.
constexpr int sm_clock = 1;
constexpr int memory_clock = 2;
constexpr int gpu_sensor = 0;
constexpr std::array<std::pair<unsigned long long, std::string_view>, 5> throttle_reasons{{
    {0x04, power_cap},
    {0x08, "a hardware slowdown"},
    {0x20, "temperature"},
    {0x40, "overheating"},
    {0x80, "the power brake"},
}};

}  // namespace

template <class... Arguments>
bool Nvml::call(const char* function, Arguments... arguments) const {
  const auto address = reinterpret_cast<int (*)(Arguments...)>(dlsym(library_, function));
  return address != nullptr && address(arguments...) == 0;
}

Nvml::Nvml(const DeviceInfo& device) {
  if (device.compute_capability == 0 || device.pci_address.empty()) return;
  library_ = dlopen("libnvidia-ml.so.1", RTLD_LAZY | RTLD_LOCAL);
  if (library_ == nullptr || !call("nvmlInit_v2")) return;
  if (!call("nvmlDeviceGetHandleByPciBusId_v2", device.pci_address.c_str(), &device_))
    device_ = nullptr;
}

Telemetry Nvml::read() const {
  Telemetry telemetry;
  if (device_ == nullptr) return telemetry;
  if (unsigned long long bits = 0;
      call("nvmlDeviceGetCurrentClocksThrottleReasons", device_, &bits)) {
    for (const auto& [bit, reason] : throttle_reasons) {
      if ((bits & bit) != 0) telemetry.throttle_reasons.emplace_back(reason);
    }
  }
  const auto take = [&](const char* name, double divisor, const char* function, auto... which) {
    if (unsigned value = 0; call(function, device_, which..., &value))
      telemetry.readings[name] = value / divisor;
  };
  take("clock_mhz", 1, "nvmlDeviceGetClockInfo", sm_clock);
  take("memory_clock_mhz", 1, "nvmlDeviceGetClockInfo", memory_clock);
  take("max_memory_clock_mhz", 1, "nvmlDeviceGetMaxClockInfo", memory_clock);
  take("memory_bus_bits", 1, "nvmlDeviceGetMemoryBusWidth");
  take("power_w", 1000, "nvmlDeviceGetPowerUsage");
  take("temperature_c", 1, "nvmlDeviceGetTemperature", gpu_sensor);
  take("pcie_generation", 1, "nvmlDeviceGetCurrPcieLinkGeneration");
  take("pcie_width", 1, "nvmlDeviceGetCurrPcieLinkWidth");
  take("max_pcie_width", 1, "nvmlDeviceGetMaxPcieLinkWidth");
  return telemetry;
}

}  // namespace bench
