// Stands in for libnvidia-ml.so.1: a card on PCIe 4 x16 whose throttle reasons are FAKE_THROTTLE.
// With FAKE_NARROW_LINK, half of its lanes are down.
#include <cstdlib>

namespace {

template <class T>
int answer(T* place, T value) {
  *place = value;
  return 0;
}

}  // namespace

extern "C" {

int nvmlInit_v2() {
  return 0;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char* /*address*/, void** device) {
  return answer(device, static_cast<void*>(device));
}

int nvmlDeviceGetCurrentClocksThrottleReasons(void* /*device*/, unsigned long long* reasons) {
  const char* bits = std::getenv("FAKE_THROTTLE");
  return answer(reasons, bits != nullptr ? std::strtoull(bits, nullptr, 0) : 0);
}

int nvmlDeviceGetMaxClockInfo(void* /*device*/, int /*clock*/, unsigned* mhz) {
  return answer(mhz, 1U);
}

int nvmlDeviceGetMemoryBusWidth(void* /*device*/, unsigned* bits) {
  return answer(bits, 8U);
}

int nvmlDeviceGetPowerUsage(void* /*device*/, unsigned* milliwatts) {
  return answer(milliwatts, 250500U);
}

int nvmlDeviceGetCurrPcieLinkGeneration(void* /*device*/, unsigned* generation) {
  return answer(generation, 4U);
}

int nvmlDeviceGetCurrPcieLinkWidth(void* /*device*/, unsigned* lanes) {
  return answer(lanes, std::getenv("FAKE_NARROW_LINK") != nullptr ? 8U : 16U);
}

int nvmlDeviceGetMaxPcieLinkWidth(void* /*device*/, unsigned* lanes) {
  return answer(lanes, 16U);
}
}
