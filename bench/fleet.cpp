#include <fmt/format.h>

#include "bench/commands.hpp"
#include "harness/console/terminal.hpp"
#include "harness/exporting/fleet_forms.hpp"
#include "harness/results/json_values.hpp"
#include "harness/results/run_file.hpp"

namespace bench {

ExitCode fleet_command(const std::string& folder, const std::string& baseline_run,
                       const CompareOptions& options) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(folder, ignored))
    throw UsageError(folder + " is not a folder");
  const auto runs = find_runs(folder);
  if (runs.empty()) throw UsageError(folder + " holds no run folder");
  const auto good =
      baseline_run.empty() ? std::nullopt : std::optional(load_baseline(baseline_run));
  Census census(runs);
  const auto baseline = good ? std::make_unique<Baseline>(*good, census) : nullptr;
  const auto fleet = assess_fleet(census, options.criteria, baseline.get());
  if (options.json) {
    fmt::print("{}\n", to_text(fleet_json(fleet, census), 2));
  } else {
    fmt::print("{}\n", painted(fleet.headline(runs.size()),
                               fleet.exit_code() == exit_ok ? Colour::green : Colour::red));
    print_table("Findings", finding_table(fleet, census));
    print_table("Like devices", group_table(fleet));
  }
  return fleet.exit_code();
}

}  // namespace bench
