#include "harness/supervision/inventory.hpp"

#include <future>

#include <fmt/core.h>

#include "harness/drivers/library_search.hpp"
#include "harness/machine/driver_needs.hpp"
#include "harness/supervision/outside_causes.hpp"
#include "harness/supervision/workarounds.hpp"

namespace bench {
namespace {

// A driver built against a newer libstdc++ than ours brings its own, which must then load first.
std::string own_cpp_library(const std::string& load_error) {
  constexpr std::string_view marker = "not found (required by ";
  const auto at = load_error.find(marker);
  if (at == std::string::npos || load_error.find("libstdc++") > at) return {};
  const auto begin = at + marker.size();
  const auto needy = read_elf(load_error.substr(begin, load_error.rfind(')') - begin));
  if (!needy) return {};
  for (const auto& place : find_libraries("libstdc++.so.6", *needy)) {
    if (place.named_by_file) return place.elf.path.string();
  }
  return {};
}

FoundDriver find_driver(Workshop& workshop, const std::vector<DriverCandidate>& names) {
  const auto& candidate = names.front();
  if (!candidate.problem.empty()) {
    return {{.failure = WorkerFailure{Status::error, std::string(phase::load), candidate.problem}},
            names};
  }
  const WorkerSpec spec{.libraries = {candidate.library}};
  auto first = probe(workshop, spec);
  // Some drivers give no device without a cache.
  const auto gives_devices = [&](const WorkerSpec& other) {
    return probe(workshop, other).device_count() > 0;
  };
  const bool hung = first.failure && first.failure->status == Status::timeout;
  if (first.device_count() == 0 && !hung && cache_flaw() &&
      work_around(workshop, spec, gives_devices))
    first = probe(workshop, spec);
  const auto preload = first.failure ? own_cpp_library(first.failure->cause) : "";
  if (preload.empty()) return {std::move(first), names};
  return {probe(workshop, {{candidate.library}, preload}), names, preload, first.failure->cause};
}

// Only loading tells which names are the same file, but equal names need loading only once.
std::vector<FoundDriver> find_drivers(Workshop& workshop,
                                      const std::vector<DriverCandidate>& candidates) {
  std::vector<std::vector<DriverCandidate>> groups;
  for (const auto& candidate : candidates) {
    const auto same = std::ranges::find_if(groups, [&](const auto& group) {
      return !candidate.library.empty() && group.front().library == candidate.library;
    });
    (same != groups.end() ? *same : groups.emplace_back()).push_back(candidate);
  }
  std::vector<std::future<FoundDriver>> pending;
  for (const auto& group : groups) {
    // Guesses come last, so they are looked for while the registered drivers load.
    if (group.front().is_vain_guess()) continue;
    pending.push_back(std::async(std::launch::async, find_driver, std::ref(workshop), group));
  }
  std::vector<FoundDriver> drivers;
  for (auto& future : pending) {
    auto found = future.get();
    const auto& file = found.loaded.driver_file;
    const auto same = std::ranges::find_if(drivers, [&](const FoundDriver& other) {
      return !file.empty() && other.loaded.driver_file == file;
    });
    if (same == drivers.end()) {
      drivers.push_back(std::move(found));
    } else {
      same->names.insert(same->names.end(), found.names.begin(), found.names.end());
    }
  }
  return drivers;
}

void add_notes(std::vector<std::string>& notes, const FoundDriver& found) {
  const auto& first = found.names.front();
  if (!first.registered) {
    notes.push_back(fmt::format(
        "{} is installed but not registered, so other programs may not see it", first.library));
  }
  for (const auto& name : found.names) {
    if (name.flaw.empty()) continue;
    notes.push_back(
        fmt::format("{} has {}, so other programs may not see its driver", name.origin, name.flaw));
  }
  if (!found.preload.empty()) {
    notes.push_back(fmt::format("{} loads only with its own C++ library, so {} is preloaded",
                                first.library, found.preload));
  }
  for (const auto& platform : found.platforms) {
    if (platform.devices.empty())
      notes.push_back(fmt::format("platform {} has no devices", platform.name));
  }
}

void add_driver(Inventory& inventory, FoundDriver found) {
  const auto& name = found.names.front();
  const auto index = inventory.drivers.size();
  Driver driver{name.library, name.origin, found.loaded.driver_file, found.loaded.loader_file,
                found.preload};
  if (found.failure) {
    auto& failure = inventory.failures.emplace_back(Result{.driver = index});
    found.failure->record_in(failure);
    if (found.is_absent() && name.from_icd_file()) failure.finding = "icd-file";
  }
  add_notes(inventory.notes, found);
  std::size_t position = 0;
  for (const auto& platform : found.platforms) {
    driver.platforms.push_back(platform.name);
    for (const auto& info : platform.devices)
      inventory.devices.push_back({0, index, position++, info});
  }
  inventory.drivers.push_back(std::move(driver));
  inventory.found.push_back(std::move(found));
}

}  // namespace

bool FoundDriver::is_absent() const {
  const auto& library = names.front().library;
  return failure && (library.empty() || failure->cause.starts_with(
                                            library + ": cannot open shared object file: No such"));
}

Result missing_device(std::string detail) {
  Result failure;
  failure.fail(Status::error, phase::list, std::move(detail));
  failure.finding = "no-devices";
  return failure;
}

Inventory take_inventory(Workshop& workshop, const std::vector<DriverCandidate>& candidates) {
  Inventory inventory;
  if (!workshop.scratch_note().empty()) inventory.notes.push_back(workshop.scratch_note());
  for (auto& found : find_drivers(workshop, candidates)) {
    // An unregistered library is only a guess, so its failure is no fault of the machine's.
    if (!found.failure || found.names.front().registered) {
      add_driver(inventory, std::move(found));
    } else if (!found.is_absent()) {
      inventory.notes.push_back(fmt::format("{} is installed, unregistered and unusable: {}",
                                            found.names.front().library, found.failure->cause));
      inventory.unusable_guesses.push_back(std::move(found));
    }
  }
  std::stable_partition(inventory.devices.begin(), inventory.devices.end(),
                        [](const Device& device) { return device.info.type == "gpu"; });
  for (std::size_t i = 0; i < inventory.devices.size(); ++i) inventory.devices[i].index = i;
  if (inventory.devices.empty() && inventory.failures.empty()) {
    inventory.failures.push_back(missing_device("no OpenCL device found"));
    auto& failure = inventory.failures.back();
    WorkerFailure suspicion{failure.status, failure.phase, failure.detail};
    look_beyond_the_driver(suspicion, "", workshop.scratch());
    if (inventory.drivers.empty()) {
      failure.finding = "no-driver";
    } else if (!suspicion.finding.empty()) {
      suspicion.record_in(failure);
    }
  }
  return inventory;
}

}  // namespace bench
