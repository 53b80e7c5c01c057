#include <utility>

#include <fmt/format.h>

#include "bench/commands.hpp"
#include "harness/cases/case.hpp"
#include "harness/console/terminal.hpp"
#include "harness/planning/case_selection.hpp"

namespace bench {
namespace {

std::string facts(const Case& entry) {
  std::vector<std::string> variants;
  for (const auto& other : all_cases()) {
    if (other.name == entry.name && !other.variant.empty()) variants.push_back(other.variant);
  }
  std::vector<std::string> keys;
  for (const auto& parameter : entry.parameters) keys.push_back(parameter.key);

  std::vector<std::string> parts;
  if (entry.method == Method::build)
    parts.emplace_back("cold, cached, from-binary and first-launch in ms");
  if (!entry.unit.empty()) parts.push_back(entry.unit);
  if (!variants.empty()) parts.push_back(fmt::format("{}", fmt::join(variants, ", ")));
  if (!keys.empty()) parts.push_back(fmt::format("--set {}", fmt::join(keys, ", ")));
  if (!entry.sweep.key.empty()) parts.push_back("a curve over " + entry.sweep.key);
  if (entry.preset != Preset::quick) parts.push_back("from a " + to_text(entry.preset) + " run up");
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace

ExitCode list_command() {
  const auto print = [](const auto& entry, const std::string& line) {
    fmt::print("{} {}\n", painted(fmt::format("{:<26}", entry.name), Colour::bold), entry.summary);
    if (!line.empty()) fmt::print("{:<26} {}\n", "", painted(line, Colour::faint));
  };
  std::string previous;
  for (const auto& entry : all_cases()) {
    if (std::exchange(previous, entry.name) != entry.name) print(entry, facts(entry));
  }
  for (const auto& yardstick : all_yardsticks()) print(yardstick, yardstick.unit + "; no driver");
  return exit_ok;
}

}  // namespace bench
