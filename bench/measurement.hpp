#pragma once

#include <optional>

#include "bench/commands.hpp"
#include "harness/console/terminal.hpp"
#include "harness/supervision/campaign.hpp"
#include "harness/supervision/second_opinions.hpp"
#include "harness/support/stopwatch.hpp"
#include "harness/tuning/tuning_file.hpp"

namespace bench {

// What the options ask for. Whatever can be refused without a driver is refused here.
struct Order {
  Order(const RunOptions& options, bool with_yardsticks);

  CaseSelection selection;
  std::optional<TuningFile> tuning;
  std::filesystem::path out;  // empty for a new folder under ./results/
};

// One run in the making, for `run` and for each side of `ab`.
class Measurement {
 public:
  // `title` leads its progress line.
  Measurement(Workshop& workshop, const RunOptions& options, SecondOpinions& opinions,
              std::string title = {});

  // Finds the devices of `drivers`, or of the machine, and picks those that the options ask for.
  void find_devices(const std::vector<std::string>& drivers);
  // Throws a UsageError if a size does not fit, or a user's arguments do not fit their kernel.
  void plan(const CaseSelection& selection, const std::optional<TuningFile>& tuning);
  void open(const std::filesystem::path& folder);
  // Of run().devices[slot].
  void measure_round(std::size_t slot, const Campaign::Round& round = {});
  void measure_host();
  void close(bool complete);

  Run& run() { return run_; }
  const std::filesystem::path& folder() const { return folder_->path(); }

 private:
  void check_arguments(const Device& device, const std::vector<PlannedCase>& plan);

  Stopwatch stopwatch_;
  Workshop& workshop_;
  const RunOptions& options_;
  SecondOpinions& opinions_;
  std::string title_;
  Run run_;
  Inventory inventory_;
  std::vector<std::vector<PlannedCase>> plans_;
  std::vector<const Yardstick*> yardsticks_;
  std::vector<std::size_t> rounds_done_;
  std::string round_text_;
  ProgressLine progress_;
  std::optional<RunFolder> folder_;
  std::optional<Campaign> campaign_;
};

// Runs `work`, and returns the exit status if an interrupt or an error has cut it short.
std::optional<ExitCode> until_cut_short(const std::function<void()>& work);

}  // namespace bench
