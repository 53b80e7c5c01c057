#include <fmt/core.h>

#include "bench/commands.hpp"
#include "bench/device_choice.hpp"
#include "harness/console/run_summary.hpp"
#include "harness/console/terminal.hpp"
#include "harness/diagnosis/survey.hpp"
#include "harness/support/text.hpp"
#include "harness/tuning/tuner.hpp"

namespace bench {
namespace {

// The others either have nothing to tune, or must stay as an application would have them.
bool is_tunable(const PlannedCase& planned) {
  const Case& entry = *planned.entry;
  return planned.skip_reason.empty() && (entry.variant == "tuned" || entry.variant == "clblast");
}

// Tuning holds only at the sizes at which it was found.
std::string matching_run(const TuneOptions& options) {
  std::string command = options.quick ? "bench run --quick" : "bench run";
  for (const auto& size : options.set) command += " --set " + shell_quoted(size);
  return options.tuning_file.empty() ? command
                                     : command + " --tuning " + shell_quoted(options.tuning_file);
}

void print_outcome(const Case& entry, const TuningOutcome& outcome) {
  const auto& baseline = outcome.baseline;
  if (baseline.status != Status::ok) {
    print_now(
        fmt::format("  {:<26} {} {}\n", entry.name, to_text(baseline.status), baseline.detail));
    return;
  }
  auto tried = fmt::format("{} tried", outcome.tried);
  if (outcome.rejected > 0) tried += fmt::format(", {} wrong or failed", outcome.rejected);
  const auto found =
      outcome.best.empty()
          ? "the defaults stay"
          : fmt::format("{:+.1f}% with {}", 100 * (outcome.best_rate / outcome.default_rate - 1),
                        to_text(outcome.best));
  print_now(fmt::format("  {:<26} {:>8} {:<8} {}; {}\n", entry.name, figure_text(outcome.best_rate),
                        entry.unit, tried, found));
}

}  // namespace

ExitCode tune_command(const TuneOptions& options) {
  const CaseSelection selection({.preset = options.quick ? Preset::quick : Preset::standard,
                                 .only = options.only,
                                 .skip = options.skip,
                                 .set = options.set});
  TuningFile file(options.tuning_file, TuningFile::may_be_new);
  Workshop workshop(options.driver.timeout_seconds);
  auto inventory = survey(workshop, options.driver.drivers);
  const auto devices = choose_devices(options, inventory);
  for (const auto& failure : inventory.failures)
    print_now(failure_line(inventory.drivers, failure));

  auto results = inventory.failures;
  const ProgressLine progress;
  for (const auto& device : devices) {
    auto plan = plan_cases(selection, device);
    std::erase_if(plan, std::not_fn(is_tunable));
    if (plan.empty())
      throw UsageError("none of the selected cases has anything to tune on " + device.info.name);
    file.check_writable();
    file.apply(device.info, plan);
    print_now(fmt::format("{}\n", painted(device_heading(device), Colour::bold)));
    Tuner tuner(workshop, inventory.drivers.at(device.driver), device, file,
                [&](const std::string& text) { progress.show(text); });
    const Stopwatch stopwatch;
    for (std::size_t i = 0; i < plan.size(); ++i) {
      // Time that one case does not need goes to those after it.
      const double share =
          (options.budget_seconds - stopwatch.seconds()) / static_cast<double>(plan.size() - i);
      if (share <= 0) {
        print_now(
            fmt::format("  {} not reached; raise --budget\n", counted(plan.size() - i, "case")));
        break;
      }
      const auto outcome = tuner.tune(plan[i], share);
      progress.clear();
      print_outcome(*plan[i].entry, outcome);
      results.push_back(outcome.baseline);
    }
  }
  if (!devices.empty())
    tell(fmt::format("Saved in {}; `{}` uses it from now on.", file.path().string(),
                     matching_run(options)));
  return exit_code(results);
}

}  // namespace bench
