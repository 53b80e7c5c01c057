#include "harness/diagnosis/doctor.hpp"

#include <fmt/core.h>

#include "bench/commands.hpp"
#include "harness/console/terminal.hpp"
#include "harness/results/json.hpp"
#include "harness/results/json_values.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

Examination examination() {
  return {.trivial = {find_case("build/empty", "")},
          .constants = {find_case("numerics/constants", "")},
          .constants_under_comma = {find_case("numerics/constants-locale", "")},
          .timed = {find_case("vector-add/f32", "plain"), {{"n", 1 << 18}}},
          .checks = CaseSelection({.only = {"numerics/*", "transfer/*"}, .set = {"bytes=65537"}})};
}

void print_text(const Diagnosis& diagnosis, const std::string& app) {
  constexpr std::array colours{Colour::red, Colour::yellow, Colour::faint};
  std::array<std::size_t, colours.size()> counts{};
  for (const auto& finding : diagnosis.findings) {
    const auto level = static_cast<std::size_t>(finding.severity);
    ++counts.at(level);
    fmt::print("{} [{}] {}\n  {}\n  Fix: {}\n\n",
               painted(to_text(finding.severity), colours.at(level)), finding.id,
               painted(one_line(finding.subject), Colour::bold), one_line(finding.cause),
               one_line(finding.fix));
  }
  const auto scope = fmt::format("the loader, {}{} and {}", app.empty() ? "" : one_line(app) + ", ",
                                 counted(diagnosis.drivers, "driver"),
                                 counted(diagnosis.devices.size(), "device"));
  if (counts[0] + counts[1] == 0) {
    fmt::print("{}: no fault in {}.\n", painted("Healthy", Colour::green), scope);
  } else {
    fmt::print("{} and {} in {}.\n", counted(counts[0], "error"), counted(counts[1], "warning"),
               scope);
  }
}

}  // namespace

ExitCode doctor_command(const DriverOptions& options, const std::string& app, bool json) {
  Workshop workshop(options.timeout_seconds);
  const ProgressLine progress;
  const auto diagnosis = diagnose(workshop, options.drivers, app, examination(),
                                  [&](const std::string& activity) { progress.show(activity); });
  progress.clear();
  if (json) {
    fmt::print("{}\n", to_text(Json{{"findings", diagnosis.findings}}, 2));
  } else {
    print_text(diagnosis, app);
  }
  return exit_code(diagnosis.findings);
}

}  // namespace bench
