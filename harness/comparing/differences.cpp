#include "harness/comparing/differences.hpp"

#include <cmath>

#include <fmt/format.h>

#include "harness/results/device_identity.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

using Facts = std::map<std::string, std::string>;

std::vector<Difference> differences(const Facts& base, const Facts& now) {
  std::map<std::string, Difference> all;
  for (const auto& [what, value] : base) all[what].base = value;
  for (const auto& [what, value] : now) all[what].now = value;
  std::vector<Difference> found;
  for (const auto& [what, sides] : all) {
    if (sides.base != sides.now) found.push_back({what, sides.base, sides.now});
  }
  return found;
}

std::vector<std::string> phrases(const Result& base, const Result& now,
                                 Facts (*facts_of)(const Result&)) {
  std::vector<std::string> texts;
  for (const auto& difference : differences(facts_of(base), facts_of(now)))
    texts.push_back(difference.text());
  return texts;
}

Facts host_facts(const Run& run) {
  auto facts = run.environment;
  facts.insert({{"bench", run.program_version},
                {"host", run.host.name},
                {"system", run.host.os},
                {"kernel", run.host.kernel},
                {"processor", run.host.label()},
                {"state of the run", run.state}});
  return facts;
}

Facts device_facts(const Run& run, const Device& device) {
  const auto& info = device.info;
  const auto& driver = run.drivers.at(device.driver);
  return {{"name", info.name},
          {"platform", info.platform},
          {"driver version", info.driver_version},
          {"driver file", driver.file},
          {"loader", driver.loader},
          {"UUID", info.uuid},
          {"PCI address", info.pci_address},
          {"compute units", std::to_string(info.compute_units)},
          {"clock", fmt::format("{} MHz", info.clock_mhz)},
          {"memory", fmt::format("{:.0f} GiB", std::ldexp(info.global_memory, -30))}};
}

std::string lacking(const DeviceInfo& having, const DeviceInfo& other) {
  auto extensions = having.extensions;
  std::erase_if(extensions, [&](const auto& name) { return other.has_extension(name); });
  return fmt::format("{}", fmt::join(extensions, " "));
}

Facts work_facts(const Result& result) {
  Facts facts{{"kernel or its data", result.kernel_hash}};
  for (const auto& [key, value] : result.sizes) facts["size " + key] = std::to_string(value);
  for (const auto& [key, value] : result.tuning) facts["tuning " + key] = std::to_string(value);
  return facts;
}

Facts circumstances(const Result& result) {
  const auto& telemetry = result.telemetry;
  Facts facts{{"throttling", fmt::format("{}", fmt::join(telemetry.throttle_reasons, " and "))},
              {"other bench runs on the device", telemetry.shared ? "some" : ""},
              {"program binary", result.compiled.binary_hash}};
  // A link that is idle slows down to save power, so it counts only where it is in use.
  if (result.paced_by != pace::device && telemetry.reading("pcie_width") > 0) {
    facts["PCIe link"] = fmt::format("{} x{}", telemetry.reading("pcie_generation"),
                                     telemetry.reading("pcie_width"));
  }
  for (const char* clock : {"clock_mhz", "memory_clock_mhz"}) {
    if (telemetry.reading(clock) > 0) facts[clock] = fmt::format("{}", telemetry.reading(clock));
  }
  for (const auto& [name, amount] : result.compiled.resources) facts[name] = std::to_string(amount);
  return facts;
}

Facts habits(const Result& result) {
  auto facts = result.observed.fingerprint;
  for (const auto& accuracy : result.observed.accuracy) {
    facts["error of " + accuracy.expression] = figure_text(accuracy.worst_ulp) + " ULP";
  }
  return facts;
}

}  // namespace

std::string Difference::text() const {
  return fmt::format("{}: {} -> {}", what, base.empty() ? "none" : base,
                     now.empty() ? "none" : now);
}

std::vector<Difference> environment_differences(const Run& base, const Run& now) {
  std::vector<Difference> found;
  for (const auto& [earlier, later] : pair_devices(base.devices, now.devices)) {
    if (earlier == nullptr || later == nullptr) {
      found.push_back({"device", earlier != nullptr ? earlier->label() : "",
                       later != nullptr ? later->label() : ""});
      continue;
    }
    auto of_device = differences(device_facts(base, *earlier), device_facts(now, *later));
    if (const auto lost = lacking(earlier->info, later->info); !lost.empty())
      of_device.push_back({"lost extensions", lost, ""});
    for (auto& difference : of_device) {
      difference.what = fmt::format("device {} {}", later->index, difference.what);
      found.push_back(difference);
    }
  }
  std::ranges::move(differences(host_facts(base), host_facts(now)), back_inserter(found));
  return found;
}

std::vector<std::string> other_library(const Result& base, const Result& now) {
  if (base.library.empty() || now.library.empty() || base.library == now.library) return {};
  return {Difference{"library", base.library, now.library}.text()};
}

std::vector<std::string> obstacles_to_comparing(const Result& base, const Result& now) {
  // Without a figure, right is right whatever the size.
  if (base.metrics.empty() || now.metrics.empty()) return {};
  // Other sizes or tuning bring other options with them.
  auto obstacles = phrases(base, now, work_facts);
  std::ranges::move(other_library(base, now), back_inserter(obstacles));
  if (!obstacles.empty() || base.build_options == now.build_options) return obstacles;
  return {Difference{"build options", base.build_options, now.build_options}.text()};
}

std::vector<std::string> likely_causes(const Result& base, const Result& now) {
  return phrases(base, now, circumstances);
}

std::vector<std::string> changed_habits(const Result& base, const Result& now) {
  return phrases(base, now, habits);
}

}  // namespace bench
