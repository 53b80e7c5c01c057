#include "harness/diagnosis/driver_check.hpp"

#include <fmt/format.h>

#include "harness/support/text.hpp"

namespace bench {
namespace {

// Set by mistake, any of these hides every device of its driver.
constexpr std::array hiding_variables{"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES",
                                      "GPU_DEVICE_ORDINAL", "ZE_AFFINITY_MASK", "POCL_DEVICES"};

// Mesa registers its platforms whether or not they have anything to drive.
struct Switch {
  std::string_view platform;
  const char* variable;
  const char* value;
};
constexpr std::array mesa_switches{
    Switch{"rusticl", "RUSTICL_ENABLE", "radeonsi,iris,nouveau,llvmpipe"},
    Switch{"Clover", "LP_CL", "1"}};

// The first device that the driver gives with the variable changed.
std::optional<std::string> device_with(Workshop& workshop, const Driver& driver,
                                       const char* variable,
                                       const std::optional<std::string>& value) {
  auto spec = WorkerSpec::of(driver, value ? Environment::private_cache : Environment::ordinary);
  spec.variables[variable] = value;
  for (const auto& platform : probe(workshop, spec).platforms) {
    if (!platform.devices.empty()) return platform.devices.front().name;
  }
  return std::nullopt;
}

std::optional<Finding> hidden_by_variable(Workshop& workshop, const Driver& driver) {
  for (const char* variable : hiding_variables) {
    if (std::getenv(variable) == nullptr) continue;
    if (const auto device = device_with(workshop, driver, variable, std::nullopt)) {
      return Finding{"no-devices", Severity::error, driver.library,
                     fmt::format("It gives no device with {}={}, and gives {} without that.",
                                 variable, shell_quoted(environment_variable(variable)), *device),
                     fmt::format("unset {}", variable)};
    }
  }
  return std::nullopt;
}

Finding empty_platform(Workshop& workshop, const Driver& driver, const PlatformInfo& platform,
                       bool machine_has_devices) {
  const auto* const mesa = std::ranges::find(mesa_switches, platform.name, &Switch::platform);
  Finding finding{"no-devices", mesa != mesa_switches.end() ? Severity::note : Severity::warning,
                  platform.name, "The platform has no devices.", general_fix("no-devices")};
  if (!machine_has_devices) finding.severity = Severity::error;
  if (mesa == mesa_switches.end()) return finding;
  if (const auto device = device_with(workshop, driver, mesa->variable, mesa->value)) {
    finding.cause = fmt::format("The platform has no devices until {} is set; then it gives {}.",
                                mesa->variable, *device);
    finding.fix = fmt::format("If you want it: export {}={}", mesa->variable, mesa->value);
  }
  return finding;
}

Finding failed_driver(const Driver& driver, const FoundDriver& found, const Result& failure) {
  if (failure.finding == "icd-file") {
    return {
        failure.finding, Severity::error, driver.origin,
        "It names a library that is not there: " + found.failure->cause,
        "Reinstall the driver or, if it is gone for good: sudo rm " + shell_quoted(driver.origin)};
  }
  auto fix = general_fix(failure.finding);
  if (found.is_absent()) {
    fix = "Correct the name in " + driver.origin + ", or install the driver.";
  } else if (found.failure->cause.find("cannot open shared object file: No such") !=
             std::string::npos) {
    fix = "Install the library that the message names, or add its folder to LD_LIBRARY_PATH.";
  }
  return {failure.finding, Severity::error, fmt::format("{} ({})", driver.library, driver.origin),
          "It failed " + failure.detail, fix};
}

}  // namespace

Findings check_drivers(Workshop& workshop, const Inventory& inventory) {
  Findings findings;
  for (std::size_t i = 0; i < inventory.drivers.size(); ++i) {
    const auto& driver = inventory.drivers[i];
    const auto& found = inventory.found[i];
    if (driver.library.empty()) continue;  // its .icd file is at fault
    if (!found.preload.empty()) {
      findings.push_back({"driver-load", Severity::warning, driver.library,
                          "A C++ program cannot load it, because the system's libstdc++ is in "
                          "place first and is too old: " +
                              found.error_without_preload,
                          "Start the program with LD_PRELOAD=" + shell_quoted(found.preload)});
    }
    const bool answered = !found.failure || (found.failure->status == Status::error &&
                                             found.failure->phase == phase::list);
    const auto hidden =
        answered && found.device_count() == 0 ? hidden_by_variable(workshop, driver) : std::nullopt;
    if (hidden) {
      findings.push_back(*hidden);
    } else if (found.failure) {
      findings.push_back(
          failed_driver(driver, found, *std::ranges::find(inventory.failures, i, &Result::driver)));
    } else {
      for (const auto& platform : found.platforms) {
        if (!platform.devices.empty()) continue;
        findings.push_back(empty_platform(workshop, driver, platform, !inventory.devices.empty()));
      }
    }
  }
  return findings;
}

}  // namespace bench
