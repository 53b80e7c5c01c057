#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "harness/planning/plan.hpp"
#include "harness/results/run.hpp"
#include "harness/supervision/patience.hpp"
#include "harness/supervision/worker.hpp"
#include "harness/support/stopwatch.hpp"

namespace bench {

// Runs one launch of a case and its check, in a worker of its own.
Result check_once(Workshop& workshop, const WorkerSpec& spec, const Device& device,
                  const PlannedCase& planned, Manner manner = {});

// Runs cases on one device, one after another, and starts a new worker whenever one is lost.
class DeviceRunner {
 public:
  struct Listener {
    Listener() : on_phase([](auto&) {}), on_output(on_phase) {}
    std::function<void(const std::string& phase)> on_phase;
    std::function<void(const std::string& text)> on_output;
  };

  // A case that needs more than an ordinary environment overrides that of `spec`.
  DeviceRunner(Workshop& workshop, Patience& patience, WorkerSpec spec, Device device,
               Listener listener = {});

  // Saves starting one: `worker` is an ordinary one that has listed its devices and done no more.
  void adopt(std::unique_ptr<Worker> worker);

  // Any fault of the driver comes back as the result's status. A case that a pause has spoilt, or
  // that fails only for the driver's cache or PATH, is run again.
  Result run(const PlannedCase& planned, const Manner& manner);

  // Of the last case. There is no evidence if it failed before the worker came to it.
  const std::optional<Evidence>& evidence() const { return evidence_; }
  const Choices& choices() const { return choices_; }

  // Lets the worker release the last case's objects. Drivers like to crash there, after right
  // results, so such a failure is a result of its own.
  std::optional<Result> release();

  // The next case gets a fresh process.
  void dismiss_worker();

 private:
  Result attempt(const PlannedCase& planned, const Manner& manner);
  bool finds_workaround(const PlannedCase& planned, const Manner& manner);
  bool crashes_without_driver(const PlannedCase& planned);
  WorkerSpec spec_for(const Case& entry) const;
  void ensure_worker(const WorkerSpec& spec);
  void converse(const Request& request, Result& result);
  void enter(const std::string& phase);
  void begin(const std::string& phase);
  Result attributed(Result result) const;

  Workshop& workshop_;
  Patience& patience_;
  WorkerSpec spec_;
  Device device_;
  Listener listener_;
  std::unique_ptr<Worker> worker_;
  Environment environment_ = Environment::ordinary;
  std::string phase_;
  Stopwatch in_phase_;
  std::map<std::string, double> phase_seconds_;
  std::optional<Evidence> evidence_;
  Choices choices_;
  std::string unreleased_case_;
  bool release_fails_ = false;
  bool was_tried_ = false;
  bool was_paused_ = false;
};

}  // namespace bench
