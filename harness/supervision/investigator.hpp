#pragma once

#include <map>
#include <optional>
#include <string>

#include "harness/supervision/device_runner.hpp"
#include "harness/supervision/second_opinions.hpp"

namespace bench {

// Finds the cause of a device's wrong and failed results, by running them again with one thing
// changed.
class Investigator {
 public:
  // Without `others`, no other driver is asked about a user's kernel.
  Investigator(Workshop& workshop, const Driver& driver, Device device,
               SecondOpinions* others = nullptr);

  // Adds to the result's detail what was learned, and corrects its finding. False if the result
  // only repeats one that has been explained.
  bool explain(const PlannedCase& planned, Result& result, const Evidence& evidence);

 private:
  // How the simplest cases fare on the device.
  struct Controls {
    std::optional<Result> failure;  // the first
    bool run_nothing = true;
  };

  const Controls& controls();
  Result retry(const WorkerSpec& spec, const PlannedCase& planned, const Manner& manner = {});
  void explain_wrong_answer(const PlannedCase& planned, Result& result, const Evidence& evidence);
  void explain_users_kernel(const PlannedCase& planned, Result& result);
  bool blames_variables(const PlannedCase& planned, Result& result);
  bool is_wrong_in_any_locale(const PlannedCase& planned, Result& result);

  Workshop& workshop_;
  const Driver& driver_;
  WorkerSpec spec_;
  Device device_;
  SecondOpinions* others_;
  std::optional<Controls> controls_;
  std::map<Origin, Result> explained_kernels_;
  bool has_said_nothing_runs_ = false;
  bool literals_are_wrong_ = false;
  bool retries_hang_ = false;
};

}  // namespace bench
