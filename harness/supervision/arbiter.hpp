#pragma once

#include <map>

#include "harness/supervision/device_runner.hpp"
#include "harness/supervision/dispute.hpp"

namespace bench {

// Runs the cases of users' kernels, and lets an answer be called wrong only once it is known not to
// differ from run to run, and its reference is borne out.
class Arbiter {
 public:
  Arbiter(Workshop& workshop, SecondOpinions& opinions)
      : workshop_(workshop), opinions_(opinions) {}

  // `runner` is that of `judged`. `planned` gets the reference that held in the end. The outputs
  // are recorded in the result if `manner` says where to save them.
  Result run(DeviceRunner& runner, const Witness& judged, PlannedCase& planned, Manner manner);

 private:
  // How further runs of a case compare with one.
  struct Reruns {
    Deviation spread;
    std::optional<Result> turned;  // the first that was right after a wrong one, or the reverse
    bool vary() const { return spread.count > 0 || turned.has_value(); }
  };
  // What is known of one work on one device.
  struct Record {
    bool was_rerun = false;
    double spread = 0;
    std::optional<SecondOpinion> majority;  // that has outvoted its reference
    std::optional<Ruling> ruling;           // wrong or open, for all its cases
  };

  Reruns rerun(const Witness& witness, const PlannedCase& planned, const SavedOutputs& outputs,
               const std::string& stem, bool was_right);
  std::optional<Ruling> examine(const Witness& judged, const PlannedCase& planned,
                                const SavedOutputs& outputs, const std::string& stem,
                                Result& result, Record& record);
  Ruling settle(const Witness& judged, const PlannedCase& planned, const SavedOutputs& outputs,
                const std::string& stem);
  Result run_as_ruled(DeviceRunner& runner, PlannedCase& planned, const Manner& manner,
                      const Record& record) const;

  Workshop& workshop_;
  SecondOpinions& opinions_;
  std::map<std::pair<std::size_t, Origin>, Record> records_;  // by device and work
};

}  // namespace bench
