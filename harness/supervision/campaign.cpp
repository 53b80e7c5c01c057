#include "harness/supervision/campaign.hpp"

#include <fmt/core.h>

#include "harness/results/findings.hpp"
#include "harness/results/limits.hpp"
#include "harness/results/reference_runs.hpp"
#include "harness/supervision/bug_report.hpp"
#include "harness/supervision/device_claim.hpp"
#include "harness/supervision/investigator.hpp"
#include "harness/supervision/precompiler.hpp"
#include "harness/supervision/workarounds.hpp"
#include "harness/support/files.hpp"
#include "harness/support/interrupt.hpp"

namespace bench {
namespace {

// "mandelbrot-f32.tuned.device0".
std::string file_stem(const PlannedCase& planned, const Device& device) {
  const Case& entry = *planned.entry;
  auto name = case_label(entry.name, entry.variant);
  if (!entry.sweep.key.empty()) name += fmt::format(" {}", planned.sizes.at(entry.sweep.key));
  std::ranges::replace(name, '/', '-');
  std::ranges::replace(name, ' ', '.');
  return fmt::format("{}.device{}", name, device.index);
}

bool needs_explaining(const Result& result) {
  return result.status != Status::skipped && !result.finding.empty();
}

}  // namespace

Campaign::Campaign(Workshop& workshop, SecondOpinions& opinions, Run& run, RunFolder& folder,
                   Options options)
    : workshop_(workshop),
      opinions_(opinions),
      run_(run),
      folder_(folder),
      options_(std::move(options)) {}

void Campaign::measure_round(const Device& device, const std::vector<PlannedCase>& plan,
                             std::unique_ptr<Worker> ready, const Round& round) {
  std::string label;
  std::string activity;
  DeviceRunner::Listener listener;
  listener.on_phase = [&](const std::string& phase) {
    options_.on_progress(activity + ": " + phase);
  };
  listener.on_output = [&](const std::string& text) {
    if (text.empty()) return;
    folder_.log(fmt::format("device{}", device.index), fmt::format("== {}\n{}\n", label, text));
  };
  const auto& driver = run_.drivers.at(device.driver);
  const DeviceClaim claim(device);
  Investigator investigator(workshop_, driver, device, &opinions_);
  DeviceRunner runner(workshop_, patience_[device.driver], WorkerSpec::of(driver), device,
                      listener);

  auto& rows = rows_[device.index];
  const bool first_round = rows.empty();
  bool may_precompile = first_round;
  bool has_run_a_case = false;
  measure_host_if_due(runner);
  runner.adopt(std::move(ready));
  for (std::size_t i = 0; i < plan.size(); ++i) {
    throw_if_interrupted();
    if (!first_round && !round.repeats(run_.results[rows[i]])) continue;
    has_run_a_case = true;
    if (device.info.is_cpu()) measure_host_if_due(runner);  // all its figures follow the host
    label = case_label(plan[i].entry->name, plan[i].entry->variant);
    activity = fmt::format("device {} [{}/{}] {}", device.index, i + 1, plan.size(), label);
    const bool was_shared = claim.is_shared();
    auto manner = manner_for(plan[i], device);
    manner.was_right = plan[i].was_right || !first_round;
    manner.quick |= round.is_short;
    auto planned = plan[i];
    auto result = arbiter_.run(runner, {driver, device}, planned, manner);
    result.origin = plan[i].entry->origin;
    result.yardstick = plan[i].entry->yardstick;
    if (was_shared || claim.is_shared()) mark_shared(result);
    if (first_round) {
      rows.push_back(run_.results.size());
      run_.results.push_back(result);
    } else {
      run_.results[rows[i]].add_round(result);
    }
    withdraw_lucky_passes(result);
    estimate_limits(run_, device);
    note_cautions(device);
    folder_.save(run_);
    if (runner.evidence() && needs_explaining(result)) {
      listener.on_phase("looking for the cause");
      explain(investigator, planned, run_.results[rows[i]], *runner.evidence());
    }
    if (auto failure = runner.release()) run_.results.push_back(std::move(*failure));
    if (may_precompile && precompiling_would_pay(result)) {
      may_precompile = false;
      listener.on_phase("compiling ahead");
      precompile(workshop_, driver, device, std::span(plan).subspan(i + 1));
    }
  }
  runner.dismiss_worker();
  if (has_run_a_case) measure_host();
}

// No worker may live meanwhile, or a driver that spins would excuse itself.
void Campaign::measure_host_if_due(DeviceRunner& runner) {
  if (!host_timer_.is_due()) return;
  runner.dismiss_worker();
  measure_host();
}

void Campaign::measure_host() {
  if (options_.yardsticks.empty()) return;
  options_.on_progress("host/*");
  host_timer_.measure_round(run_.yardsticks);
  folder_.save(run_);
}

Manner Campaign::manner_for(const PlannedCase& planned, const Device& device) const {
  const auto stem = file_stem(planned, device);
  const auto folder = std::filesystem::absolute(folder_.path());
  Manner manner{.quick = options_.quick, .picture_file = folder / "pictures" / (stem + ".npy")};
  // `compare` holds a user's outputs against the base's.
  if (options_.save_outputs ||
      (brings_code(planned.entry->origin) && planned.entry->method == Method::time)) {
    manner.output_stem = create_subfolder(folder, "outputs") / stem;
  }
  return manner;
}

void Campaign::mark_shared(Result& result) {
  result.telemetry.shared = !result.metrics.empty();
  tell_once(fmt::format(
      "note: another bench run is using device {}; figures that it may have lowered are marked",
      *result.device));
}

void Campaign::withdraw_lucky_passes(const Result& varying) {
  if (varying.finding != doubt::varies) return;
  for (auto& row : run_.results) {
    if (row.device != varying.device || row.origin != varying.origin || !passed(row.status))
      continue;
    row.leave_unchecked(varying.detail);
    row.finding = varying.finding;
  }
}

void Campaign::explain(Investigator& investigator, const PlannedCase& planned, Result& row,
                       const Evidence& evidence) {
  const bool is_news = investigator.explain(planned, row, evidence);
  if (row.finding == "kernel-build" && planned.entry->environment == Environment::ordinary) {
    tell_once(fmt::format("The compiler's log for {} on device {}:\n{}", row.name, *row.device,
                          evidence.build_log));
  }
  if (is_news && party_of(row.finding) != Party::machine) {
    write_bug_report(folder_, "bugs/" + file_stem(planned, *run_.device_of(row)), run_, row,
                     planned, evidence);
  }
  folder_.save(run_);
}

void Campaign::note_cautions(const Device& device) {
  std::erase_if(run_.cautions, [&](const Caution& one) { return one.device == device.index; });
  for (const auto& finding : workaround_findings(workshop_, run_.drivers.at(device.driver).library))
    run_.cautions.push_back({device.index, finding.id, finding.cause});
  if (const auto shortfall = shortfall_against_reference(run_, device))
    run_.cautions.push_back(*shortfall);
}

void Campaign::tell_once(const std::string& lines) {
  if (told_.insert(lines).second) options_.on_message(lines);
}

}  // namespace bench
