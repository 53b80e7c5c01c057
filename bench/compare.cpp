#include <fmt/format.h>

#include "bench/commands.hpp"
#include "harness/comparing/fleet_comparison.hpp"
#include "harness/console/terminal.hpp"
#include "harness/exporting/comparison_forms.hpp"
#include "harness/exporting/junit.hpp"
#include "harness/results/json_values.hpp"
#include "harness/results/run_file.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

void print_text(const RunComparison& comparison) {
  fmt::print("{}\n",
             painted(comparison.headline(), comparison.fails() ? Colour::red : Colour::green));
  fmt::print("{}\n", comparison.environment.empty()
                         ? "Nothing that was recorded changed in the environment."
                         : "What changed:");
  for (const auto& difference : comparison.environment)
    fmt::print("  {}\n", one_line(difference.text()));
  for (const auto& part : parts_of(comparison)) print_table(part.site.title(), change_table(part));
  print_table(sensitivity_title, sensitivity_table(comparison));
  if (std::ranges::any_of(comparison.changes, is_undecided, &Change::verdict)) {
    fmt::print(
        "\nNoise could hide a change of {:g}% in some cases. More --rounds narrow the intervals.\n",
        comparison.criteria.threshold_percent);
  }
}

}  // namespace

ExitCode present(const RunComparison& comparison, const CompareOptions& options) {
  if (options.json) {
    fmt::print("{}\n", to_text(comparison_json(comparison), 2));
  } else if (options.markdown) {
    fmt::print("{}", comparison_markdown(comparison));
  } else {
    print_text(comparison);
  }
  if (!options.junit.empty()) {
    create_folder(std::filesystem::absolute(options.junit).parent_path());
    replace_file(options.junit, comparison_junit(comparison));
  }
  return comparison.fails() ? exit_wrong : exit_ok;
}

ExitCode compare_command(const std::string& base, const std::string& now,
                         const CompareOptions& options) {
  const bool fleets = is_fleet_folder(base);
  if (fleets && is_fleet_folder(now))
    return present(compare_fleets(base, now, options.criteria), options);
  if (fleets || is_fleet_folder(now)) {
    throw UsageError(
        fmt::format("{} holds a fleet's runs, and {} does not. Give two runs or two fleets, or use "
                    "`bench fleet DIR --baseline RUN`.",
                    fleets ? base : now, fleets ? now : base));
  }
  const auto base_run = load_run(base);
  return present(compare_runs(base_run, load_run(now), options.criteria, base), options);
}

}  // namespace bench
