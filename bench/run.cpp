#include <fmt/format.h>

#include "bench/measurement.hpp"
#include "harness/comparing/baseline.hpp"
#include "harness/console/run_summary.hpp"
#include "harness/exporting/fleet_forms.hpp"
#include "harness/reporting/drawing.hpp"
#include "harness/results/device_verdict.hpp"
#include "harness/support/files.hpp"

namespace bench {
namespace {

// Where the host sets the pace, one process says little about the next.
constexpr std::size_t rounds_for_the_hosts_pace = 3;

void measure_device(Measurement& measurement, std::size_t slot, bool adds_short_rounds) {
  const auto& run = measurement.run();
  const auto gains = [&](const Result& result) {
    return !result.metrics.empty() &&
           gains_from_rounds(pace_of(run.devices[slot].info, result, result.metrics.front()));
  };
  for (std::size_t round = 0; round < run.rounds; ++round) measurement.measure_round(slot);
  if (!adds_short_rounds) return;
  for (std::size_t round = run.rounds; round < rounds_for_the_hosts_pace; ++round)
    measurement.measure_round(slot, {gains, /*is_short=*/true});
}

// Prints each table as it is finished. Returns the exit status if the work was cut short.
std::optional<ExitCode> measure_all(Measurement& measurement, bool adds_short_rounds) {
  const auto& run = measurement.run();
  std::optional<ExitCode> cut_short;
  for (std::size_t slot = 0; slot < run.devices.size() && !cut_short; ++slot) {
    cut_short = until_cut_short([&] { measure_device(measurement, slot, adds_short_rounds); });
    print_now(device_table(run, run.devices[slot]));
  }
  if (run.devices.empty() && run.results.empty()) {
    cut_short = until_cut_short([&] {
      for (std::size_t round = 0; round < run.rounds; ++round) measurement.measure_host();
    });
  }
  print_now(host_table(run));
  return cut_short;
}

// A kernel that every compiler refuses, or that crashes by its own fault, is a bad input file.
bool has_unusable_kernel(const Run& run) {
  std::map<Origin, bool> always_at_fault;
  for (const auto& result : run.results) {
    if (result.origin.empty() || result.status == Status::skipped) continue;
    always_at_fault.try_emplace(result.origin, true).first->second &=
        result.finding == "kernel-build" || result.finding == "kernel-crash";
  }
  return std::ranges::any_of(always_at_fault, [](const auto& entry) { return entry.second; });
}

// Prints how it does, too.
bool falls_short(const Run& run, const Run& baseline, const Criteria& criteria) {
  const auto findings = hold_against_baseline(run, baseline, criteria);
  const bool short_of_it = std::ranges::any_of(findings, is_fault, &DeviceFinding::trouble);
  print_table("Against the baseline", finding_table(findings));
  print_now(short_of_it ? painted("\nBELOW THE BASELINE\n", Colour::red)
                        : "Nothing falls short of the baseline.\n");
  return short_of_it;
}

}  // namespace

ExitCode run_command(const RunOptions& options, const CompareOptions& judging) {
  const Order order(options, /*with_yardsticks=*/true);
  const auto baseline =
      judging.baseline.empty() ? std::nullopt : std::optional(load_baseline(judging.baseline));
  if (options.report) find_python();
  Workshop workshop(options.driver.timeout_seconds);
  const auto& like = order.selection.like();
  const bool unverified =
      options.unverified ||
      (like && std::ranges::count(like->results, Status::unverified, &Result::status) > 0);
  SecondOpinions opinions(workshop, std::bind_front(discover_drivers, options.driver.drivers),
                          unverified, options.reference);
  Measurement measurement(workshop, options, opinions);
  if (!order.selection.cases().empty() || !options.expect.empty())
    measurement.find_devices(options.driver.drivers);
  auto& run = measurement.run();
  run.rounds = options.rounds.value_or(order.selection.like() ? order.selection.like()->rounds : 1);
  measurement.plan(order.selection, order.tuning);
  measurement.open(order.out.empty() ? new_results_folder() : order.out);

  const bool adds_short_rounds = !options.rounds && order.selection.preset() != Preset::quick;
  auto cut_short = measure_all(measurement, adds_short_rounds);
  const auto folder = measurement.folder();
  // After an error the folder may well be what cannot be written.
  if (const auto unsaved = until_cut_short([&] { measurement.close(!cut_short); }))
    cut_short = unsaved;
  print_now(verdicts(run));
  auto code = exit_code(run, judging.criteria.strict);
  if (baseline && !cut_short && falls_short(run, *baseline, judging.criteria) && code == exit_ok)
    code = exit_wrong;
  if (cut_short == exit_usage) {
    tell("The cases saved before that are in " + folder.string());
    return code == exit_wrong ? code : exit_usage;
  }
  tell(fmt::format("{} in {} ({:.1f} s)", cut_short ? "Interrupted; finished cases are" : "Saved",
                   folder.string(), run.seconds));
  if (options.report && !cut_short)
    cut_short =
        until_cut_short([&] { report_command({folder}, create_subfolder(folder, "report"), {}); });
  if (code == exit_failed && exit_code(run.results) == exit_ok && !cut_short)
    tell("bench: nothing could be checked");
  if (code == exit_wrong && cut_short != exit_interrupted) return code;
  return cut_short.value_or(has_unusable_kernel(run) ? exit_usage : code);
}

}  // namespace bench
