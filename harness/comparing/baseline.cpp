#include "harness/comparing/baseline.hpp"

#include <fmt/format.h>

#include "harness/results/run_file.hpp"

namespace bench {

Run load_baseline(const std::filesystem::path& path) {
  auto run = load_run(path);
  const auto refuse = [&](std::string_view cause) {
    throw UsageError(
        fmt::format("{} cannot be a baseline: {}. Give a good run.", path.string(), cause));
  };
  if (run.state != "complete") refuse("it did not finish");
  for (const auto& result : run.results) {
    if (result.device && (result.status == Status::wrong || is_failure(result.status))) {
      refuse(fmt::format("{} has the status {}", result.name.empty() ? "a device" : result.name,
                         to_text(result.status)));
    }
  }
  if (std::ranges::all_of(run.results, [](const Result& one) { return one.metrics.empty(); }))
    refuse("it has no figure");
  return run;
}

Baseline::Baseline(const Run& run, Census& census) : node_(census.summarise(run)) {
  std::map<Model, std::vector<const Node::Member*>> models;
  for (const auto& device : node_.devices) models[device.model].push_back(&device);
  for (const auto& [model, devices] : models)
    standards_.try_emplace(model, devices, Standard::Source::baseline);
}

std::vector<DeviceFinding> Baseline::judge(const Node& node, const Node::Member& device,
                                           const Criteria& criteria, const Family& family) const {
  if (has(device.model)) return standards_.at(device.model).judge(device, criteria, family);
  // A baseline of the GPUs need not cover the CPU beside them. Another GPU is another matter.
  const bool is_aside =
      std::ranges::count(node_.devices, device.type, &Node::Member::type) == 0 &&
      std::ranges::any_of(node.devices, [&](const auto& other) { return has(other.model); });
  return {{is_aside ? Trouble::no_peer : Trouble::not_compared, device.label, device.pci_address,
           fmt::format("the baseline has no {} with {} compute units on {}", device.model.name,
                       device.model.compute_units, device.model.platform)}};
}

std::vector<DeviceFinding> hold_against_baseline(const Run& run, const Run& baseline,
                                                 const Criteria& criteria) {
  Census census;
  const Baseline good(baseline, census);
  const auto node = census.summarise(run);
  Family family;
  for (const auto& device : node.devices) family.add(device);
  std::vector<DeviceFinding> findings;
  if (node.devices.empty()) findings.push_back({Trouble::not_compared, "", "", "it has no device"});
  for (const auto& device : node.devices)
    std::ranges::move(good.judge(node, device, criteria, family), back_inserter(findings));
  // Heat is for the run's own verdict, which needs no baseline.
  std::erase_if(findings, [](const DeviceFinding& one) { return one.trouble == Trouble::hot; });
  std::ranges::stable_sort(findings, {}, &DeviceFinding::trouble);
  return findings;
}

}  // namespace bench
