#include "harness/supervision/arbiter.hpp"

#include <fmt/format.h>

#include "harness/results/findings.hpp"
#include "harness/support/files.hpp"

namespace bench {
namespace {

constexpr std::size_t fewest_reruns = 2;
constexpr std::size_t most_reruns = 8;
constexpr double seconds_for_reruns = 3;

// An empty folder for one run's outputs, so that none are left over from the last.
std::string fresh_stem(const Workshop& workshop, const char* purpose) {
  const auto folder = workshop.scratch() / purpose;
  std::filesystem::remove_all(folder);
  create_folder(folder);
  return folder / "output";
}

// A stray write and an output that was never written need no reference to be wrong.
bool is_open_to_doubt(const Result& result, const std::optional<Evidence>& evidence) {
  return result.status == Status::wrong && evidence && !evidence->symptoms.stray_write &&
         !evidence->symptoms.only_unwritten;
}

Ruling varying(const std::string& where, const Deviation& spread) {
  return {
      Ruling::open,
      fmt::format("it differs from run to run{} (largest difference: {})", where, spread.text()),
      doubt::varies};
}

}  // namespace

Result Arbiter::run(DeviceRunner& runner, const Witness& judged, PlannedCase& planned,
                    Manner manner) {
  if (!brings_code(planned.entry->origin)) return runner.run(planned, manner);
  const bool keeps_outputs = !manner.output_stem.empty();
  if (!keeps_outputs) manner.output_stem = fresh_stem(workshop_, "judged");
  const auto& stem = manner.output_stem;
  Setup setup(judged.device.info, planned.sizes);
  const SavedOutputs outputs(planned.entry->describe(setup));
  auto& record = records_[{judged.device.index, planned.entry->origin}];

  auto result = run_as_ruled(runner, planned, manner, record);
  while (!record.ruling && outputs.exist(stem) &&
         (is_open_to_doubt(result, runner.evidence()) ||
          (passed(result.status) && !record.was_rerun))) {
    const auto ruling = examine(judged, planned, outputs, stem, result, record);
    if (!ruling) break;
    if (ruling->outcome != Ruling::right) {
      record.ruling = ruling;
    } else if (record.majority) {  // it was borne out before, and then missed that answer
      record.ruling = {Ruling::open, "its answers agree with no one reference", doubt::disputed};
    } else {
      record.majority = {ruling->stem, ruling->words};
    }
    if (ruling->outcome != Ruling::wrong) result = run_as_ruled(runner, planned, manner, record);
  }
  if (is_open_to_doubt(result, runner.evidence())) {
    result.add_note(planned.second_opinion.note);
    if (record.ruling && record.ruling->outcome == Ruling::wrong)
      result.add_note(record.ruling->words);
  }
  if (keeps_outputs && outputs.exist(stem)) result.outputs = outputs.record(stem, record.spread);
  return result;
}

Result Arbiter::run_as_ruled(DeviceRunner& runner, PlannedCase& planned, const Manner& manner,
                             const Record& record) const {
  const auto& ruling = record.ruling;
  if (record.majority) planned.second_opinion = *record.majority;
  if (!ruling || ruling->outcome == Ruling::wrong) return runner.run(planned, manner);
  const bool may_time = opinions_.may_go_without();
  planned.second_opinion = {.note = (may_time ? "unverified: " : "") + ruling->words,
                            .may_go_without = may_time,
                            .is_void = true};
  auto result = runner.run(planned, manner);
  if (result.is_unchecked() && planned.skip_reason.empty()) result.finding = ruling->finding;
  return result;
}

std::optional<Ruling> Arbiter::examine(const Witness& judged, const PlannedCase& planned,
                                       const SavedOutputs& outputs, const std::string& stem,
                                       Result& result, Record& record) {
  const bool was_right = passed(result.status);
  const auto& reference = planned.second_opinion.stem;
  const auto reruns = rerun(judged, planned, outputs, stem, was_right);
  record.was_rerun = true;
  // Answers that all meet their reference may lie twice the tolerance apart.
  if (was_right && !reruns.turned && (result.status == Status::ok || !reruns.vary()))
    return std::nullopt;

  const auto missed = outputs.from_expected(stem);
  if (reruns.vary()) {
    record.spread = reruns.spread.largest.abs;
    auto error = missed;
    if (!reference.empty()) error.add(outputs.between(stem, reference));
    // No order of additions explains that, and no tolerance should hide it.
    if (reruns.turned && reference.empty() && !reruns.spread.may_be_rounding) {
      if (was_right) result.fail(Status::wrong, phase::verify, reruns.turned->detail);
      result.finding = planned.entry->finding;
      result.add_note("it differs from run to run, by more than rounding");
      return std::nullopt;
    }
    if (reruns.turned || !error.is_far_beyond(record.spread)) {
      auto largest = reruns.spread;
      largest.add(error);
      record.spread = largest.largest.abs;
      return varying("", largest);
    }
  }
  if (missed.count > 0) return Ruling{Ruling::wrong};
  if (reference.empty()) return std::nullopt;
  return settle(judged, planned, outputs, stem);
}

Ruling Arbiter::settle(const Witness& judged, const PlannedCase& planned,
                       const SavedOutputs& outputs, const std::string& stem) {
  const auto reference = opinions_.reference_for(planned, judged).value();
  const auto& expected = opinions_.ask(planned, reference).stem;
  auto spread = rerun(reference, without_reference(planned), outputs, expected, true).spread;
  const auto gap = outputs.between(stem, expected);
  if (spread.count == 0 || gap.is_far_beyond(spread.largest.abs))
    return settle_dispute(opinions_, planned, outputs, judged, stem, reference);
  spread.add(gap);
  return varying(" on its reference, " + reference.name(), spread);
}

Arbiter::Reruns Arbiter::rerun(const Witness& witness, const PlannedCase& planned,
                               const SavedOutputs& outputs, const std::string& stem,
                               bool was_right) {
  Reruns reruns;
  Patience patience;
  DeviceRunner runner(workshop_, patience, WorkerSpec::of(witness.driver), witness.device);
  const Stopwatch stopwatch;
  for (std::size_t count = 0;
       count < fewest_reruns || (count < most_reruns && stopwatch.seconds() < seconds_for_reruns);
       ++count) {
    const auto again = fresh_stem(workshop_, "rerun");
    // A wrong answer may come only in later launches, so it gets the whole case again.
    const auto result =
        runner.run(planned, {.quick = true, .check_only = was_right, .output_stem = again});
    if (is_failure(result.status) || !outputs.exist(again)) break;
    reruns.spread.add(outputs.between(again, stem));
    if (passed(result.status) != was_right && !reruns.turned) reruns.turned = result;
    if (runner.release()) break;
  }
  return reruns;
}

}  // namespace bench
