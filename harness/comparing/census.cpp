#include "harness/comparing/census.hpp"

#include <mutex>

#include <fmt/format.h>

#include "harness/cases/case.hpp"
#include "harness/comparing/throttling.hpp"
#include "harness/results/device_verdict.hpp"
#include "harness/results/run_file.hpp"
#include "harness/support/parallel.hpp"

namespace bench {
namespace {

Model model_of(const Run& run, const Device& device) {
  const auto& info = device.info;
  if (!info.is_cpu()) return {info.platform, info.name, info.compute_units};
  std::set<std::string> earlier_names;
  for (const auto& other : run.devices) {
    if (other.driver == device.driver && other.info.is_cpu() && other.info.name < info.name &&
        other.info.compute_units == info.compute_units)
      earlier_names.insert(other.info.name);
  }
  return {info.platform, run.host.cpu, info.compute_units, earlier_names.size()};
}

void record_telemetry(const Result& result, Node::Member& member) {
  const auto raise = [&](double& most, const char* reading) {
    most = std::max(most, result.telemetry.reading(reading));
  };
  raise(member.temperature_c, "temperature_c");
  // A link that is idle slows down to save power, so it counts only where it is in use.
  if (result.paced_by == pace::link) {
    raise(member.link_width, "pcie_width");
    raise(member.link_generation, "pcie_generation");
  }
  for (const auto& reason : result.telemetry.throttle_reasons) {
    if (!is_power_cap(reason)) member.slowed_by.insert(reason);
  }
}

}  // namespace

std::string Work::name() const {
  return is_verified ? label : label + " (unverified)";
}

std::string Work::title() const {
  return is_point ? name() + " " + params : name();
}

Census::Census(const std::vector<std::filesystem::path>& runs) : nodes_(runs.size()) {
  std::mutex mutex;
  parallel_for(runs.size(), 1, [&](std::size_t i, std::size_t) {
    try {
      const auto run = load_run(runs[i]);
      const std::scoped_lock lock(mutex);
      nodes_[i] = summarise(run);
    } catch (const UsageError& error) {
      nodes_[i].damage = error.what();
    }
    nodes_[i].path = runs[i];
  });
  std::map<std::string, std::size_t> runs_of_host;
  for (const auto& node : nodes_) ++runs_of_host[node.host];
  for (auto& node : nodes_) {
    node.name = !node.host.empty() && runs_of_host[node.host] == 1 ? node.host : node.path.string();
  }
}

Node Census::summarise(const Run& run) {
  Node node{.host = run.host.name, .cpu = run.host.cpu, .started = run.started};
  if (run.state != "complete") node.failures.emplace_back("the run did not finish");
  for (const auto& device : run.devices) {
    const auto& info = device.info;
    node.devices.push_back({device.label(), info.pci_address, model_of(run, device), info.name,
                            info.type, info.driver_version, info.global_memory});
  }
  std::map<std::pair<const Device*, std::string>, std::size_t> results_of_case;
  for (const auto& result : run.results)
    ++results_of_case[{run.device_of(result), case_label(result.name, result.variant)}];
  for (const auto& result : run.results) {
    if (const Device* device = run.device_of(result)) {
      record(result, device->info,
             results_of_case[{device, case_label(result.name, result.variant)}] > 1,
             node.devices[device - run.devices.data()]);
    } else {
      node.failures.push_back(failure_words(run.drivers, result));
    }
  }
  if (node.devices.empty() && node.failures.empty())
    node.failures.emplace_back("the run has no device");
  return node;
}

void Census::record(const Result& result, const DeviceInfo& device, bool is_point,
                    Node::Member& member) {
  const auto& label = *labels_.insert(case_label(result.name, result.variant)).first;
  const auto words = label.empty() ? result.detail : label + ": " + result.detail;
  if (result.status == Status::wrong) member.wrong.push_back(words);
  if (is_failure(result.status)) member.failed.push_back(words);
  if (!label.empty()) member.cases[label] = result.status;
  record_telemetry(result, member);
  if (result.metrics.empty() || is_build_time(result.metrics.front())) return;
  const auto& metric = result.metrics.front();
  const Work work{
      label,
      metric.unit,
      to_text(result.sizes),
      fmt::format("{} {} {}", result.kernel_hash, to_text(result.tuning), result.build_options),
      result.status != Status::unverified,
      is_point};
  member.figures.emplace_back(&*works_.insert(work).first, figure_of(device, result, metric));
}

}  // namespace bench
