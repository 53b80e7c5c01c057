#include "harness/results/reference_runs.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "harness/cases/case.hpp"
#include "harness/results/run_file.hpp"
#include "harness/results/statistics.hpp"
#include "harness/support/installation.hpp"

namespace bench {
namespace {

std::vector<Run> load_reference_runs() {
  const auto folder = data_folder() / "reference";
  std::vector<Run> runs;
  if (std::error_code ignored; std::filesystem::is_directory(folder, ignored))
    std::ranges::transform(find_runs(folder), back_inserter(runs), load_run);
  return runs;
}

}  // namespace

std::optional<double> ReferenceDevice::median_of(const Result& ours) const {
  if (run == nullptr) return std::nullopt;
  for (const auto& theirs : run->results) {
    if (theirs.device == device->index && theirs.name == ours.name &&
        theirs.variant == ours.variant && theirs.sizes == ours.sizes && !theirs.metrics.empty()) {
      return estimate(theirs.metrics.front()).median;
    }
  }
  return std::nullopt;
}

// A CPU's name says little of the machine, so there the cores must agree as well.
ReferenceDevice reference_for(const Device& device) {
  static const auto runs = load_reference_runs();
  for (const auto& run : runs) {
    for (const auto& other : run.devices) {
      if (other.info.name == device.info.name &&
          other.info.compute_units == device.info.compute_units)
        return {&run, &other};
    }
  }
  return {};
}

std::optional<Caution> shortfall_against_reference(const Run& run, const Device& device) {
  // Sound cards of one model differ by a few per cent, and drivers' compilers by a few more.
  double lowest_share = 0.8;
  std::optional<Caution> caution;
  for (const auto& result : run.results) {
    // A library's calls and a plain kernel show the host and the compiler as much as the device.
    if (result.device != device.index || result.paced_by != pace::device ||
        result.clock != "event" || result.tuning.empty() || !result.origin.empty() ||
        result.metrics.empty() || result.metrics.front().is_time())
      continue;
    const auto normal = reference_for(device).median_of(result);
    const double share = normal ? estimate(result.metrics.front()).median / *normal : 1;
    if (share >= lowest_share) continue;
    lowest_share = share;
    caution = {device.index, "below-reference",
               fmt::format("{} reaches {:.0f}% of the reference run of its model",
                           case_label(result.name, result.variant), 100 * share)};
  }
  return caution;
}

}  // namespace bench
