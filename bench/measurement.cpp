#include "bench/measurement.hpp"

#include <fmt/format.h>

#include "bench/device_choice.hpp"
#include "harness/diagnosis/survey.hpp"
#include "harness/planning/device_selection.hpp"
#include "harness/results/provenance.hpp"
#include "harness/results/run_file.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

CaseSelection select_cases(const RunOptions& options, bool with_yardsticks) {
  CaseSelection::Options wanted{.only = options.only,
                                .skip = options.skip,
                                .set = options.set,
                                .with_yardsticks = with_yardsticks};
  if (options.quick) wanted.preset = Preset::quick;
  if (options.full) wanted.preset = Preset::full;
  if (!options.like.empty()) wanted.like = load_run(options.like);
  // Absolute, so that --like can repeat the run from any folder.
  const auto whole_path = [](const std::string& file) {
    return (std::filesystem::current_path() / file).string();
  };
  for (const auto& file : options.kernels)
    wanted.users_work.push_back({"--kernel", whole_path(file)});
  if (!options.gathers.empty()) {
    wanted.users_work.push_back(
        {"--gathers", whole_path(options.gathers), "--velocity", options.velocity});
  }
  return CaseSelection(std::move(wanted));
}

}  // namespace

Order::Order(const RunOptions& options, bool with_yardsticks)
    : selection(select_cases(options, with_yardsticks)), out(expand_folder_pattern(options.out)) {
  for (const auto& text : options.expect) Expectation::parse(text);
  if (!out.empty()) refuse_used_folder(out);
  if (!options.no_tuning && !selection.like())
    tuning.emplace(options.tuning_file, TuningFile::must_exist_if_named);
}

Measurement::Measurement(Workshop& workshop, const RunOptions& options, SecondOpinions& opinions,
                         std::string title)
    : workshop_(workshop),
      options_(options),
      opinions_(opinions),
      title_(std::move(title)),
      run_(start_run()) {
  run_.command = options.command_line;
}

void Measurement::find_devices(const std::vector<std::string>& drivers) {
  inventory_ = survey(workshop_, drivers);
  run_.devices = choose_devices(options_, inventory_);
  run_.drivers = inventory_.drivers;
  run_.notes = inventory_.notes;
  run_.results = inventory_.failures;
  rounds_done_.resize(run_.devices.size());
  for (const auto& text : options_.expect) {
    const auto [selector, count] = Expectation::parse(text);
    if (const auto found = matching(inventory_.devices, {selector}).size(); found < count) {
      run_.results.push_back(
          missing_device(fmt::format("expected {}={}, but found {}", selector, count, found)));
    }
  }
}

void Measurement::plan(const CaseSelection& selection, const std::optional<TuningFile>& tuning) {
  run_.preset = to_text(selection.preset());
  yardsticks_ = selection.yardsticks();
  for (const auto& device : run_.devices) {
    auto& plan = plans_.emplace_back(plan_cases(selection, device));
    if (const auto count = tuning ? tuning->apply(device.info, plan) : 0) {
      tell(fmt::format("Device {} uses the tuning in {} for {}.", device.index,
                       tuning->path().string(), counted(count, "case")));
    }
    if (const auto words = tuning ? tuning->unused(device.info, plan) : ""; !words.empty())
      tell(fmt::format("note: for device {}, {}", device.index, words));
    if (plans_.size() == 1) check_arguments(device, plan);
    opinions_.provide(run_.drivers.at(device.driver), device, plan);
  }
}

// Only a compiler can tell, and the run folder should not be used up for a slip of the pen.
void Measurement::check_arguments(const Device& device, const std::vector<PlannedCase>& plan) {
  std::set<Origin> checked{{}};
  for (const auto& planned : plan) {
    if (planned.entry->section != Section::user || !checked.insert(planned.entry->origin).second)
      continue;
    check_once(workshop_, WorkerSpec::of(run_.drivers.at(device.driver)), device, planned,
               {.build_only = true});
  }
}

void Measurement::open(const std::filesystem::path& folder) {
  folder_
      .emplace(folder, options_.anonymous ? std::optional(Anonymiser::for_this_machine(run_))
                                          : std::nullopt)
      .save(run_);
  for (std::size_t i = 0; i < inventory_.found.size(); ++i)
    folder_->log(fmt::format("driver{}", i), inventory_.found[i].output);
  const auto show = [this](const std::string& activity) {
    progress_.show(title_ + round_text_ + activity);
  };
  const auto say = [this](const std::string& lines) {
    progress_.clear();
    for (const auto& line : split(lines, "\n")) tell(line);
  };
  campaign_.emplace(workshop_, opinions_, run_, *folder_,
                    Campaign::Options{run_.preset == to_text(Preset::quick), options_.save_outputs,
                                      yardsticks_, show, say});
}

void Measurement::measure_round(std::size_t slot, const Campaign::Round& round) {
  const auto& device = run_.devices.at(slot);
  const auto number = ++rounds_done_.at(slot);
  round_text_ = number > 1 ? fmt::format("round {}, ", number) : "";
  campaign_->measure_round(device, plans_.at(slot),
                           std::move(inventory_.found.at(device.driver).worker), round);
  progress_.clear();
}

void Measurement::measure_host() {
  campaign_->measure_host();
  progress_.clear();
}

void Measurement::close(bool complete) {
  run_.state = complete ? "complete" : "interrupted";
  run_.seconds = stopwatch_.seconds();
  folder_->save(run_);
}

std::optional<ExitCode> until_cut_short(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Interrupted&) {
    ProgressLine().clear();
    return exit_interrupted;
  } catch (const std::exception& error) {
    ProgressLine().clear();
    tell("bench: " + words_for(error));
    return exit_usage;
  }
}

}  // namespace bench
