#include "harness/planning/plan.hpp"

#include <fmt/core.h>

#include "harness/machine/memory_budget.hpp"
#include "harness/results/device_identity.hpp"
#include "harness/support/text.hpp"
#include "harness/verifying/poison.hpp"

namespace bench {
namespace {

// The earlier run's device that is most like this one.
const Device* counterpart(const Run& earlier, const Device& device) {
  const auto best = std::ranges::max_element(earlier.devices, {}, [&](const Device& other) {
    return std::tuple(kinship(other.info, device.info), other.info.type == device.info.type,
                      other.index == device.index);
  });
  return best != earlier.devices.end() ? &*best : nullptr;
}

// The case as --like's run had it; empty if it did not.
std::vector<PlannedCase> repeated(const Case& entry, const Run& earlier, const Device& device) {
  std::vector<PlannedCase> planned;
  const Device* model = counterpart(earlier, device);
  for (const auto& result : earlier.results) {
    if (model == nullptr || result.device != model->index) continue;
    if (result.name != entry.name || result.variant != entry.variant) continue;
    if (result.status == Status::skipped) continue;  // its sizes were never used
    // Tuning for a GPU describes another kernel than a CPU runs.
    planned.push_back({&entry, result.sizes,
                       model->info.type == device.info.type ? result.tuning : Values{}, "like"});
    planned.back().was_right = result.status == Status::ok &&
                               model->info.name == device.info.name &&
                               model->info.platform == device.info.platform;
  }
  return planned;
}

// Returns whether any of the user's sizes belongs to the case.
bool impose_sizes(PlannedCase& planned, const Values& sizes) {
  bool imposed = false;
  for (auto& [key, value] : planned.sizes) {
    if (!sizes.contains(key)) continue;
    value = sizes.at(key);
    planned.tuning.clear();
    imposed = true;
  }
  return imposed;
}

void require_fit(const PlannedCase& planned, const Device& device) {
  const auto cause = shortage(planned, device.info);
  if (cause.empty()) return;
  throw UsageError(fmt::format("{} with {} does not fit device {} ({}): {}", planned.entry->name,
                               to_text(planned.sizes), device.index, device.info.name, cause));
}

PlannedCase at_default_sizes(const Case& entry, const CaseSelection& selection,
                             const Device& device) {
  for (auto tier = size_tier(device.info, selection.preset());; --tier) {
    PlannedCase planned{&entry};
    for (const auto& parameter : entry.parameters)
      planned.sizes[parameter.key] = parameter.tiers.at(tier);
    if (impose_sizes(planned, selection.sizes())) {
      require_fit(planned, device);
      return planned;
    }
    planned.skip_reason = shortage(planned, device.info);
    if (planned.skip_reason.empty() || tier == 0) return planned;
  }
}

// A curve's points lead up to `last`, unless the user has picked one.
std::vector<PlannedCase> points_up_to(const PlannedCase& last, const CaseSelection& selection,
                                      const DeviceInfo& device) {
  const auto& sweep = last.entry->sweep;
  if (sweep.key.empty() || selection.sizes().contains(sweep.key) || !last.skip_reason.empty())
    return {last};
  std::vector<PlannedCase> points;
  for (auto value = sweep.first; value <= last.sizes.at(sweep.key); value *= sweep.factor) {
    auto point = last;
    point.sizes[sweep.key] = value;
    Setup setup(device, point.sizes);
    last.entry->describe(setup);
    point.sizes[sweep.key] = setup.size(sweep.key);
    if (points.empty() || point.sizes != points.back().sizes) points.push_back(point);
  }
  return points;
}

}  // namespace

std::string shortage(const PlannedCase& planned, const DeviceInfo& device) {
  Setup setup(device, planned.sizes, planned.tuning);
  const auto job = planned.entry->describe(setup);
  double largest = 0;
  double on_device = 0;
  double on_host = 0;
  for (const auto& buffer : job.buffers) {
    const auto bytes =
        static_cast<double>(buffer.values.bytes() + (job.is_guarded(buffer) ? 2 * guard_bytes : 0));
    const bool in_device_memory = buffer.place == Place::device || buffer.place == Place::image;
    if (buffer.place != Place::pageable) largest = std::max(largest, bytes);
    (in_device_memory ? on_device : on_host) += bytes;
    if (!buffer.values.key.empty()) on_host += bytes;
  }
  const auto lack = [](double needed, std::string_view what, double available) {
    return fmt::format("it needs {}, but {} is {}", readable_bytes(needed), what,
                       readable_bytes(available));
  };
  if (const auto most = static_cast<double>(device.max_allocation); largest > most)
    return lack(largest, "the device's largest buffer", most);
  if (const auto most = static_cast<double>(device.global_memory); on_device > most)
    return lack(on_device, "the device's memory", most);
  static const auto budgets = memory_budgets();
  for (const auto& budget : budgets) {
    const bool with_device =
        device.is_cpu() || device.unified_memory || budget.covers_device_memory;
    const double needed = on_host + (with_device ? on_device : 0);
    if (needed > budget.bytes) return lack(needed, budget.name, budget.bytes);
  }
  return {};
}

std::size_t size_tier(const DeviceInfo& device, Preset preset) {
  // Between the memory sizes that cards are sold with, so that no driver's rounding moves a card.
  constexpr std::uint64_t large_memory = 13ULL << 30;
  std::size_t tier = device.is_cpu() ? 1 : 2;
  if (!device.is_cpu() && !device.unified_memory && device.global_memory >= large_memory) tier = 3;
  return preset == Preset::quick ? tier - 1 : tier;
}

std::vector<PlannedCase> plan_cases(const CaseSelection& selection, const Device& device) {
  std::vector<PlannedCase> plan;
  for (const Case* entry : selection.cases()) {
    auto planned =
        selection.like() ? repeated(*entry, *selection.like(), device) : std::vector<PlannedCase>{};
    for (auto& one : planned) {
      if (impose_sizes(one, selection.sizes())) require_fit(one, device);
      one.skip_reason = shortage(one, device.info);  // so that a comparison calls it missing
    }
    if (planned.empty())
      planned = points_up_to(at_default_sizes(*entry, selection, device), selection, device.info);
    const auto unsupported = entry->unsupported ? entry->unsupported(device.info) : "";
    const auto unjudged = entry->cannot_judge ? entry->cannot_judge(device.info) : "";
    for (auto& one : planned) {
      if (!unsupported.empty() || !unjudged.empty()) {
        one.lacks_feature = !unsupported.empty();
        one.skip_reason = one.lacks_feature ? unsupported : unjudged;
      }
      plan.push_back(std::move(one));
    }
  }
  // Each change of environment costs a new worker.
  std::ranges::stable_sort(plan, {}, [](const PlannedCase& one) { return one.entry->environment; });
  return plan;
}

}  // namespace bench
