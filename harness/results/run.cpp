#include "harness/results/run.hpp"

#include "harness/results/statistics.hpp"
#include "harness/support/text.hpp"

namespace bench {

std::string Host::label() const {
  return cpu + ", " + counted(cores, "core");
}

const Device* Run::device_of(const Result& result) const {
  for (const auto& device : devices) {
    if (device.index == result.device) return &device;
  }
  return nullptr;
}

const Result* Run::yardstick(const std::string& name) const {
  const auto found = std::ranges::find(yardsticks, name, &Result::name);
  return found != yardsticks.end() && !found->metrics.empty() ? &*found : nullptr;
}

std::optional<double> Run::speed_up(const Result& result) const {
  const Result* on_host = yardstick(result.yardstick);
  if (on_host == nullptr || result.metrics.empty()) return std::nullopt;
  return estimate(result.metrics.front()).median / estimate(on_host->metrics.front()).median;
}

ExitCode exit_code(const std::vector<Result>& results) {
  ExitCode code = exit_ok;
  for (const auto& result : results) {
    if (result.status == Status::wrong) return exit_wrong;
    if (is_failure(result.status)) code = exit_failed;
  }
  return code;
}

}  // namespace bench
