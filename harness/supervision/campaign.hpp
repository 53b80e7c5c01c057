#pragma once

#include <functional>
#include <map>
#include <set>

#include "harness/results/run_folder.hpp"
#include "harness/supervision/arbiter.hpp"
#include "harness/supervision/device_runner.hpp"
#include "harness/supervision/host_timer.hpp"
#include "harness/supervision/investigator.hpp"

namespace bench {

// Takes a run through its devices, one round at a time, and saves it after every case.
class Campaign {
 public:
  struct Options {
    bool quick = false;
    bool save_outputs = false;
    std::vector<const Yardstick*> yardsticks;
    std::function<void(const std::string& activity)> on_progress;
    std::function<void(const std::string& lines)> on_message;
  };
  struct Round {
    // After a device's first round, only cases that have passed and are wanted are run again.
    std::function<bool(const Result&)> wanted;  // empty for all
    bool is_short = false;                      // samples as a quick run does

    bool repeats(const Result& result) const {
      return passed(result.status) && (!wanted || wanted(result));
    }
  };

  Campaign(Workshop& workshop, SecondOpinions& opinions, Run& run, RunFolder& folder,
           Options options);

  // In a fresh worker, or in `ready`, which the inventory has left.
  void measure_round(const Device& device, const std::vector<PlannedCase>& plan,
                     std::unique_ptr<Worker> ready, const Round& round);
  void measure_host();

 private:
  Manner manner_for(const PlannedCase& planned, const Device& device) const;
  void measure_host_if_due(DeviceRunner& runner);
  void mark_shared(Result& result);
  void withdraw_lucky_passes(const Result& varying);
  void explain(Investigator& investigator, const PlannedCase& planned, Result& row,
               const Evidence& evidence);
  void note_cautions(const Device& device);
  void tell_once(const std::string& lines);

  Workshop& workshop_;
  SecondOpinions& opinions_;
  Run& run_;
  RunFolder& folder_;
  Options options_;
  Arbiter arbiter_{workshop_, opinions_};
  HostTimer host_timer_{options_.yardsticks};
  std::map<std::size_t, Patience> patience_;  // by driver
  // By device: where each of its planned cases stands in run_.results.
  std::map<std::size_t, std::vector<std::size_t>> rows_;
  std::set<std::string> told_;
};

}  // namespace bench
