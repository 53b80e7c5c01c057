#include "harness/diagnosis/doctor.hpp"

#include <future>

#include <fmt/core.h>

#include "harness/diagnosis/driver_check.hpp"
#include "harness/diagnosis/host_check.hpp"
#include "harness/diagnosis/loader_check.hpp"
#include "harness/diagnosis/registration_check.hpp"
#include "harness/supervision/workarounds.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

void append(Findings& findings, const Findings& more) {
  findings.insert(findings.end(), more.begin(), more.end());
}

// Platforms state their version as "OpenCL 3.0 ...".
std::string newest_platform_version(const Inventory& inventory) {
  std::string newest;
  for (const auto& found : inventory.found) {
    for (const auto& platform : found.platforms) {
      const auto words = split(platform.version, " ");
      if (!platform.devices.empty() && words.size() > 1) newest = std::max(newest, words[1]);
    }
  }
  // Loaders and programs alike stop at 3.0, whatever a driver may offer beyond it.
  return std::min<std::string>(newest, "3.0");
}

Findings examine_driver(Workshop& workshop, const Examination& cases, const Inventory& inventory,
                        std::size_t driver) {
  Findings findings;
  for (const auto& device : inventory.devices) {
    if (device.driver != driver) continue;
    append(findings, check_device(workshop, cases, inventory.drivers[driver], device));
    // Its other devices share that compiler.
    if (std::ranges::count(findings, "build-hang", &Finding::id) > 0) break;
  }
  for (auto& finding : workaround_findings(workshop, inventory.drivers[driver].library)) {
    finding.cause = "Programs that start as bench did cannot use it, since " + finding.cause + ".";
    findings.push_back(std::move(finding));
  }
  return findings;
}

Findings examine(Workshop& workshop, const Examination& cases, const Inventory& inventory,
                 const std::function<void(const std::string&)>& on_progress) {
  on_progress("examining " + counted(inventory.devices.size(), "device"));
  std::vector<std::future<Findings>> pending;
  for (std::size_t i = 0; i < inventory.drivers.size(); ++i) {
    pending.push_back(std::async(std::launch::async,
                                 [&, i] { return examine_driver(workshop, cases, inventory, i); }));
  }
  Findings findings;
  std::vector<std::size_t> sound;
  for (std::size_t i = 0; i < pending.size(); ++i) {
    const auto of_driver = pending[i].get();
    append(findings, of_driver);
    const auto& found = inventory.found[i];
    const bool loaded_by_others = found.names.front().registered && found.preload.empty();
    if (loaded_by_others && !found.failure && exit_code(of_driver) == exit_ok) sound.push_back(i);
  }
  on_progress("loading the drivers together");
  append(findings, check_together(workshop, cases, inventory, sound));
  return findings;
}

}  // namespace

Diagnosis diagnose(Workshop& workshop, const std::vector<std::string>& chosen_drivers,
                   const std::string& app, const Examination& cases,
                   const std::function<void(const std::string&)>& on_progress) {
  Diagnosis diagnosis;
  auto& findings = diagnosis.findings;
  if (!app.empty()) findings = check_loader(app);
  const auto candidates = discover_drivers(chosen_drivers);
  append(findings, check_icd_files(candidates));

  bool drivers_fail = false;
  bool devices_may_be_hidden = true;
  auto loader = check_loader(worker_program());
  if (exit_code(loader) == exit_ok) {
    on_progress("loading each driver");
    auto inventory = take_inventory(workshop, candidates);
    for (auto& found : inventory.found) found.worker.reset();
    diagnosis.drivers = inventory.drivers.size();
    diagnosis.devices = inventory.devices;
    loader = check_loader(worker_program(), newest_platform_version(inventory));
    append(findings, check_registration(inventory));
    // These create no context, so they cannot keep a device from the examination.
    auto experiments =
        std::async(std::launch::async, [&] { return check_drivers(workshop, inventory); });
    auto of_drivers = examine(workshop, cases, inventory, on_progress);
    append(of_drivers, experiments.get());
    append(findings, of_drivers);
    drivers_fail = exit_code(of_drivers) == exit_failed || !inventory.unusable_guesses.empty();
    // A server's console chip has a render node too, which is nobody's loss.
    devices_may_be_hidden =
        std::ranges::none_of(inventory.devices,
                             [](const Device& device) { return device.info.type == "gpu"; }) ||
        std::ranges::count(inventory.found, 0U, &FoundDriver::device_count) > 0;
  }
  append(findings, loader);
  append(findings, check_limits(drivers_fail));
  if (!workshop.scratch_note().empty()) {
    findings.push_back({"temp-folder", Severity::note, "TMPDIR",
                        "For bench, " + workshop.scratch_note() + ".",
                        "Nothing, unless another program keeps compiled kernels there."});
  }
  if (devices_may_be_hidden) append(findings, check_device_nodes("/dev"));
  std::ranges::stable_sort(findings, {}, &Finding::severity);
  return diagnosis;
}

}  // namespace bench
