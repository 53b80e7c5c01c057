#include <fmt/format.h>

#include "bench/measurement.hpp"
#include "harness/console/run_summary.hpp"
#include "harness/reporting/drawing.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

constexpr std::size_t fewest_rounds = 2;
constexpr std::size_t default_most_rounds = 15;

using Rows = std::set<std::size_t>;

void measure_round(Measurement& side, const Rows& rows) {
  const auto& results = side.run().results;
  for (std::size_t slot = 0; slot < side.run().devices.size(); ++slot) {
    side.measure_round(
        slot, {[&](const Result& result) { return rows.contains(&result - results.data()); }});
  }
}

// The results of each side that deserve the next round.
std::pair<Rows, Rows> undecided(const RunComparison& comparison, std::size_t round) {
  std::pair<Rows, Rows> rows;
  for (const auto& change : comparison.changes) {
    if (!change.speed || !change.base_result || !change.new_result) continue;
    if (round > fewest_rounds && !is_undecided(change.verdict)) continue;
    rows.first.insert(*change.base_result);
    rows.second.insert(*change.new_result);
  }
  return rows;
}

// Each side can vouch for the other, if it is independent, and so can any driver of the machine.
std::vector<DriverCandidate> possible_judges(const AbOptions& options) {
  auto candidates = discover_drivers({options.base_driver, options.new_driver});
  std::ranges::move(discover_drivers({}), back_inserter(candidates));
  return candidates;
}

}  // namespace

ExitCode ab_command(const AbOptions& options) {
  // Rounds that alternate feel the host alike.
  const Order order(options, /*with_yardsticks=*/false);
  if (options.report) find_python();
  for (const char* side : {"base", "new"}) {
    if (!order.out.empty()) refuse_used_folder(order.out / side);
  }
  Workshop workshop(options.driver.timeout_seconds);
  // Where nothing can vouch for a kernel's outputs, they are still held against the base's.
  SecondOpinions opinions(
      workshop, [&] { return possible_judges(options); }, /*may_go_without=*/true,
      options.reference);
  Measurement base(workshop, options, opinions, "base: ");
  Measurement now(workshop, options, opinions, "new: ");
  base.find_devices({options.base_driver});
  now.find_devices({options.new_driver});
  if (base.run().devices.empty()) {
    for (const auto& line : split(verdicts(base.run()), "\n")) tell(line);
    tell("bench: --base gives no device to compare with");
    return exit_failed;
  }
  base.plan(order.selection, order.tuning);
  const auto out = order.out.empty() ? new_results_folder() : order.out;
  base.open(create_subfolder(out, "base"));
  now.open(create_subfolder(out, "new"));

  const auto compare = [&] {
    return compare_runs(base.run(), now.run(), options.criteria, base.folder());
  };
  const auto cut_short = until_cut_short([&] {
    measure_round(base, {});
    // The new driver gets the base's sizes and tuning, whatever it says of its devices.
    now.plan(CaseSelection({.like = base.run()}), std::nullopt);
    measure_round(now, {});
    for (std::size_t round = 2; round <= options.rounds.value_or(default_most_rounds); ++round) {
      const auto [base_rows, new_rows] = undecided(compare(), round);
      if (base_rows.empty()) break;
      base.run().rounds = now.run().rounds = round;
      // Each goes first in turn, so that a drift of the machine falls on both alike.
      if (round % 2 == 0) measure_round(now, new_rows);
      measure_round(base, base_rows);
      if (round % 2 == 1) measure_round(now, new_rows);
    }
  });
  base.close(!cut_short);
  now.close(!cut_short);
  tell(fmt::format("{} in {} and {} ({}, {:.1f} s)",
                   cut_short ? "Cut short; finished cases are" : "Saved", base.folder().string(),
                   now.folder().string(), counted(base.run().rounds, "round"), base.run().seconds));
  if (cut_short) return *cut_short;
  // From the saved runs, which hold only what they may.
  const auto code = compare_command(base.folder(), now.folder(), options);
  if (options.report)
    report_command({base.folder(), now.folder()}, create_subfolder(out, "report"),
                   options.criteria);
  return code;
}

}  // namespace bench
