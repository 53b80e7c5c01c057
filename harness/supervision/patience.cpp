#include "harness/supervision/patience.hpp"

#include <fmt/core.h>

#include "harness/results/phase.hpp"

namespace bench {
namespace {

// A phase that has worked before is more likely failing on one workload than on all.
constexpr std::size_t tries_if_never_passed = 2;
constexpr std::size_t tries_if_passed_before = 5;

WorkerFailure given_up(const WorkerFailure& latest, std::size_t streak) {
  return {latest.status, latest.phase,
          fmt::format("not tried after {} failures in a row: {}", streak, latest.cause),
          latest.finding};
}

bool comes_before_any_case(const std::string& name) {
  return name == phase::start || name == phase::load || name == phase::list ||
         name == phase::context;
}

}  // namespace

bool Patience::Record::exhausted() const {
  return streak >= (ever_passed ? tries_if_passed_before : tries_if_never_passed);
}

void Patience::passed(std::size_t device, const std::string& phase) {
  auto& record = records_[{device, phase}];
  if (!record.exhausted()) record = {.ever_passed = true};
  if (phase == phase::build) {
    compiler_ = {};
    devices_failing_to_build_.clear();
  }
}

void Patience::failed(std::size_t device, const WorkerFailure& failure) {
  // Our own code fails for one workload, not for a device.
  if (failure.finding == "bench-bug") return;
  // An error code costs no time, and may be particular to the case.
  if (failure.status == Status::error && !comes_before_any_case(failure.phase)) return;
  const auto count = [&](Record& record) {
    ++record.streak;
    record.latest = failure;
  };
  count(records_[{device, failure.phase}]);
  if (failure.phase == phase::build) {
    count(compiler_);
    devices_failing_to_build_.insert(device);
  }
}

std::optional<WorkerFailure> Patience::refusal(std::size_t device, bool compiles) const {
  if (compiles && devices_failing_to_build_.size() > 1 &&
      compiler_.streak > tries_if_never_passed) {
    return given_up(*compiler_.latest, compiler_.streak);
  }
  for (const auto& [key, record] : records_) {
    const auto& name = key.second;
    // A kernel that cannot be built or launched says nothing about transfers.
    const bool needed = compiles || (name != phase::build && name != phase::launch);
    if (key.first == device && needed && record.exhausted()) {
      return given_up(*record.latest, record.streak);
    }
  }
  return std::nullopt;
}

}  // namespace bench
