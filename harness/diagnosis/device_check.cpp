#include "harness/diagnosis/device_check.hpp"

#include <map>
#include <span>

#include <fmt/format.h>

#include "harness/supervision/device_runner.hpp"
#include "harness/supervision/investigator.hpp"

namespace bench {
namespace {

class DeviceCheck {
 public:
  DeviceCheck(Workshop& workshop, const Examination& cases, const Driver& driver,
              const Device& device)
      : workshop_(workshop),
        cases_(cases),
        device_(device),
        spec_(WorkerSpec::of(driver)),
        investigator_(workshop, driver, device) {}

  Findings run() {
    // A healthy driver passes everything with the address space crowded, which saves it a worker.
    auto crowded = spec_;
    crowded.crowded_address_space = true;
    auto failure = first_failure(crowded);
    if (failure && is_failure(failure->status) && failure->finding != "build-hang") {
      const auto when_crowded = *std::exchange(failure, first_failure(spec_));
      if (!failure) {
        add("address-space", Severity::warning,
            "It works, but not when addresses 0x200000000 to 0x800000000 are taken, as under a JVM "
            "or ASan. Then it failed " +
                when_crowded.detail,
            "Move or shrink the JVM's heap (-XX:HeapBaseMinAddress=32g, or a lower -Xmx); under "
            "ASan set ASAN_OPTIONS=protect_shadow_gap=0.");
      }
    }
    if (failure) {
      report(*failure);
    } else {
      check_answers();
      check_locale();
    }
    return findings_;
  }

 private:
  void add(std::string id, Severity severity, std::string cause, std::string fix) {
    findings_.push_back({std::move(id), severity,
                         fmt::format("device {}, {}", device_.index, device_.info.name),
                         std::move(cause), std::move(fix)});
  }

  void report(const Result& failure) {
    const bool wrong = failure.status == Status::wrong;
    add(failure.finding, Severity::error,
        (wrong ? "Its answer is wrong: " : "It failed ") + failure.detail,
        general_fix(failure.finding));
    findings_.back().is_wrong_result = wrong;
    if (failure.finding == "wrong-result") {
      findings_.back().fix =
          "Do not trust this device. `bench run --quick` writes a report for the vendor.";
    }
  }

  Result run_case(DeviceRunner& runner, const PlannedCase& planned, bool timed) {
    auto result = runner.run(planned, {.quick = true, .check_only = !timed});
    if (const auto failure = runner.release()) return *failure;
    if ((result.status == Status::wrong || is_failure(result.status)) && runner.evidence())
      investigator_.explain(planned, result, *runner.evidence());
    return result;
  }

  // One finding for each kind of trouble, with its first case in full.
  void check_answers() {
    Patience patience;
    DeviceRunner runner(workshop_, patience, spec_, device_);
    std::map<std::string, std::vector<Result>> troubles;
    for (const auto& planned : plan_cases(cases_.checks, device_)) {
      if (planned.entry->preset != Preset::quick ||
          planned.entry->environment != Environment::ordinary)
        continue;
      auto result = run_case(runner, planned, false);
      if (!result.finding.empty()) troubles[result.finding].push_back(std::move(result));
    }
    for (auto& [finding, results] : troubles) {
      auto& first = results.front();
      first.detail += " (" + first.name;
      for (const auto& other : std::span(results).subspan(1)) first.detail += ", and " + other.name;
      first.detail += ")";
      if (first.is_unchecked()) {
        add(finding, Severity::warning, "Some of its answers could not be checked: " + first.detail,
            "Do not count on more than the device promises.");
      } else {
        report(first);
      }
    }
  }

  std::optional<Result> first_failure(const WorkerSpec& spec) {
    Patience patience;
    DeviceRunner runner(workshop_, patience, spec, device_);
    Result result;
    const auto passes = [&](const PlannedCase& planned, bool timed) {
      result = run_case(runner, planned, timed);
      return result.status == Status::ok;
    };
    if (!passes(cases_.trivial, false) || !passes(cases_.constants, false)) return result;
    // An honest timer can miss once.
    for (int attempt = 0; attempt < 3; ++attempt) {
      if (!passes(cases_.timed, true)) return result;
      if (result.clock == "event" || result.telemetry.host_was_busy) return std::nullopt;
    }
    add("timer", Severity::warning,
        "Its profiling events disagree with the host's clock, three times running: " +
            result.detail.substr(0, result.detail.find(';')),
        general_fix("timer"));
    return std::nullopt;
  }

  void check_locale() {
    const auto broken = check_once(workshop_, spec_, device_, cases_.constants_under_comma);
    if (broken.status == Status::ok) return;
    auto cured = spec_;
    cured.variables["LC_NUMERIC"] = "C";
    const auto retried = check_once(workshop_, cured, device_, cases_.constants_under_comma);
    if (retried.status != Status::ok) return report(retried);
    add("locale", Severity::warning,
        fmt::format("In a program that calls setlocale under a decimal-comma locale, as Java, Qt "
                    "and GTK do: {}. The same program is right with LC_NUMERIC=C.",
                    broken.detail),
        general_fix("locale"));
  }

  Workshop& workshop_;
  const Examination& cases_;
  const Device& device_;
  WorkerSpec spec_;
  Investigator investigator_;
  Findings findings_;
};

// What goes wrong when these drivers share a process, or nothing.
std::string trouble_together(Workshop& workshop, const Case& trivial, const Inventory& inventory,
                             const std::vector<std::size_t>& drivers) {
  WorkerSpec spec{.environment = Environment::private_cache};
  std::size_t alone = 0;
  for (const auto driver : drivers) {
    spec.libraries.push_back(inventory.drivers[driver].library);
    alone += inventory.found[driver].device_count();
  }
  const auto together = probe(workshop, spec);
  Result result;
  try {
    if (together.failure) throw WorkerFailure(*together.failure);
    if (together.device_count() < alone) {
      return fmt::format("only {} of their {} devices are listed", together.device_count(), alone);
    }
    for (std::size_t position = 0; position < alone && result.status == Status::ok; ++position) {
      result = together.worker->perform(
          {position, trivial.name, trivial.variant, {}, {}, {}, {.check_only = true}});
    }
  } catch (const WorkerFailure& failure) {
    failure.record_in(result);
  }
  return result.status == Status::ok ? "" : "they failed " + result.detail;
}

}  // namespace

Findings check_device(Workshop& workshop, const Examination& cases, const Driver& driver,
                      const Device& device) {
  return DeviceCheck(workshop, cases, driver, device).run();
}

Findings check_together(Workshop& workshop, const Examination& cases, const Inventory& inventory,
                        const std::vector<std::size_t>& drivers) {
  const auto trouble_of = std::bind_front(trouble_together, std::ref(workshop),
                                          std::cref(*cases.trivial.entry), std::cref(inventory));
  const auto trouble = drivers.size() > 1 ? trouble_of(drivers) : "";
  if (trouble.empty()) return {};
  // Drop each driver without which the rest still fail.
  auto culprits = drivers;
  for (const auto driver : drivers) {
    auto rest = culprits;
    std::erase(rest, driver);
    if (rest.size() > 1 && !trouble_of(rest).empty()) culprits = rest;
  }
  std::vector<std::string> names;
  for (const auto driver : culprits) {
    names.push_back(fmt::format("{} ({})", inventory.drivers[driver].library,
                                inventory.drivers[driver].origin));
  }
  return {{"driver-conflict", Severity::error, fmt::format("{}", fmt::join(names, " and ")),
           "Each works alone, but in one process " + trouble,
           "Unregister one of them, or point OCL_ICD_VENDORS at a folder that holds only the .icd "
           "file that the program needs."}};
}

}  // namespace bench
