#include "harness/console/run_summary.hpp"

#include <cmath>
#include <set>
#include <span>

#include <fmt/format.h>

#include "harness/cases/case.hpp"
#include "harness/console/terminal.hpp"
#include "harness/results/device_verdict.hpp"
#include "harness/results/findings.hpp"
#include "harness/results/limits.hpp"
#include "harness/results/statistics.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

using Results = std::vector<const Result*>;
using Group = std::span<const Result* const>;

Results results_of(const Run& run, const Device& device) {
  Results results;
  for (const auto& result : run.results) {
    if (result.device == device.index) results.push_back(&result);
  }
  // By section, with whatever has no figure last, where the eye ends up.
  std::ranges::stable_sort(results, {}, [](const Result* result) {
    return std::pair(!passed(result->status), find_case(result->name, result->variant));
  });
  return results;
}

std::string line(std::string_view label, std::string_view text) {
  return "  " + trimmed(fmt::format("{:<26} {}", label, text)) + "\n";
}

std::string spread_text(const Estimate& figure) {
  if (!figure.interval) return {};
  const double reach =
      std::max(figure.interval->high - figure.median, figure.median - figure.interval->low);
  const double percent = 100 * reach / figure.median;
  return fmt::format("+-{:.{}f}%", percent, percent < 9.95 ? 1 : 0);
}

// The variants of one case share a line, led by the tuned one.
std::string rate_line(const Run& run, Group variants) {
  const auto tuned = std::ranges::find(variants, "tuned", &Result::variant);
  const Result& lead = tuned != variants.end() ? **tuned : *variants.front();
  const auto figure = estimate(lead.metrics.front());
  std::vector<std::string> words;
  for (const Result* other : variants) {
    if (other == &lead) continue;
    const double rate = estimate(other->metrics.front()).median;
    words.push_back(
        fmt::format("{:.1f}x {} ({})", figure.median / rate, other->variant, figure_text(rate)));
  }
  if (const auto factor = run.speed_up(lead)) words.push_back(factor_text(*factor) + " host");
  if (!lead.variant.empty() && lead.variant != "tuned") words.push_back(lead.variant);
  for (const auto& extra : std::span(lead.metrics).subspan(1)) {
    words.push_back(
        fmt::format("{} {} {}", extra.name, figure_text(estimate(extra).median), extra.unit));
  }
  if (const auto remark = remarks(lead); !remark.empty()) words.push_back(remark);
  const auto share = lead.limit ? fmt::format("{:.0f}%{}", 100 * figure.median / lead.limit->value,
                                              lead.limit->is_measured ? "*" : " ")
                                : "";
  return line(lead.name, fmt::format("{:>8} {:<9}{:>7} {:>5} {}", figure_text(figure.median),
                                     lead.metrics.front().unit, spread_text(figure), share,
                                     fmt::join(words, "; ")));
}

std::string curve_lines(Group points, const Sweep& sweep) {
  constexpr std::size_t points_per_line = 5;
  const auto& first = *points.front();
  auto lines =
      line(first.name,
           painted(fmt::format("{} by {}", first.metrics.front().unit, sweep.key), Colour::faint));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto x = points[i]->sizes.at(sweep.key);
    const auto label =
        sweep.key == "bytes" ? readable_bytes(static_cast<double>(x)) : std::to_string(x);
    lines += fmt::format("{:>11}: {:>7}", label,
                         figure_text(estimate(points[i]->metrics.front()).median));
    if ((i + 1) % points_per_line == 0 || i + 1 == points.size()) lines += "\n";
  }
  return lines;
}

std::string times_lines(Group builds) {
  const auto& columns = std::ranges::max(builds, {}, [](const Result* result) {
                          return result->metrics.size();
                        })->metrics;
  std::string heading;
  for (const auto& metric : columns) heading += fmt::format("{:>8}  ", metric.name);
  auto lines = painted(line("in " + builds.front()->metrics.front().unit, heading), Colour::faint);
  for (const Result* result : builds) {
    std::string figures;
    for (const auto& column : columns) {
      const auto metric = std::ranges::find(result->metrics, column.name, &Metric::name);
      figures += fmt::format(
          "{:>{}}  ", metric != result->metrics.end() ? figure_text(estimate(*metric).median) : "",
          std::max<std::size_t>(8, column.name.size()));
    }
    lines +=
        line(result->name, figures + (result->origin.empty() || result->status == Status::unverified
                                          ? remarks(*result)
                                          : ""));
  }
  return lines;
}

// Checks that passed share a line; they matter only when they fail.
std::string checks_line(Group checks) {
  const auto right = checks.front()->status == Status::ok ? painted("   right", Colour::green)
                                                          : painted("unverified", Colour::yellow);
  const auto& name = checks.front()->name;
  if (checks.size() == 1) return line(name, right);
  return line(name.substr(0, name.find('/')) + "/*",
              right + " in " + counted(checks.size(), "case"));
}

std::string trouble_line(Group alike) {
  const Result& first = *alike.front();
  const auto label = first.name.empty() ? "(the device)" : case_label(first.name, first.variant);

  const auto colour = first.status == Status::skipped ? Colour::yellow : Colour::red;
  const auto status = painted(fmt::format("{:>8}", to_text(first.status)), colour);
  auto lines = line(label, status + " " + first.detail);
  constexpr std::size_t most_named = 6;
  if (alike.size() > most_named) {
    return lines + line(fmt::format("{} more cases", alike.size() - 1), status + " likewise");
  }
  for (const Result* other : alike.subspan(1)) {
    lines += line(case_label(other->name, other->variant), status + " likewise");
  }
  return lines;
}

const Case& case_of(const Result& result) {
  return *find_case(result.name, result.variant);
}

bool shown_together(const Result& a, const Result& b) {
  if (a.status != b.status) return false;
  if (!passed(a.status)) return a.detail == b.detail;
  const auto method = case_of(a).method;
  if (method != Method::check && method != Method::build) return a.name == b.name;
  if (case_of(a).section != case_of(b).section) return false;
  return method == case_of(b).method;
}

std::string group_lines(const Run& run, Group group) {
  const Result& first = *group.front();
  if (!passed(first.status)) return trouble_line(group);
  const Case& entry = case_of(first);
  if (entry.method == Method::check) return checks_line(group);
  if (entry.method == Method::build) return times_lines(group);
  return entry.sweep.key.empty() ? rate_line(run, group) : curve_lines(group, entry.sweep);
}

std::string pointer_to(const std::string& finding) {
  return fmt::format("        [{}] {}\n", finding, advice_for(finding));
}

std::string verdict(const Run& run, const Device& device) {
  const auto [grade, words, cautions] = device_verdict(run, device);
  auto colour = grade == Grade::ok ? Colour::green : Colour::yellow;
  if (grade >= Grade::failed) colour = Colour::red;
  auto lines =
      fmt::format("{} device {}, {}: {}", painted(fmt::format("{:<7}", to_text(grade)), colour),
                  device.index, device.info.name, words);
  for (const auto& caution : cautions) lines += "; " + caution.detail;
  lines += "\n";
  std::set<std::string> findings;
  for (const Result* result : results_of(run, device)) {
    if (!result->finding.empty() && findings.insert(result->finding).second)
      lines += pointer_to(result->finding);
  }
  for (const auto& caution : cautions) {
    if (findings.insert(caution.finding).second) lines += pointer_to(caution.finding);
  }
  return lines;
}

}  // namespace

std::string device_heading(const Device& device) {
  return fmt::format("Device {} ({})", device.label(), device.driver_label());
}

std::string device_table(const Run& run, const Device& device) {
  const auto results = results_of(run, device);
  if (results.empty()) return {};
  auto table = painted(device_heading(device), Colour::bold) + "\n";
  if (std::ranges::any_of(results,
                          [](const Result* result) { return result->limit.has_value(); })) {
    table +=
        painted(line("case", "  median           95% CI  of its limit (*: of a peak of this run)"),
                Colour::faint);
  }
  for (auto first = results.begin(); first != results.end();) {
    const auto end = std::find_if(first, results.end(), [&](const Result* result) {
      return !shown_together(**first, *result);
    });
    table += group_lines(run, {first, end});
    first = end;
  }
  return table + "\n";
}

std::string host_table(const Run& run) {
  if (run.yardsticks.empty()) return {};
  auto table = painted("Host: " + run.host.label(), Colour::bold) + "\n";
  for (const auto& yardstick : run.yardsticks) {
    const Results alone{&yardstick};
    table += yardstick.metrics.empty() ? trouble_line(alone) : rate_line(run, alone);
  }
  return table + "\n";
}

std::string failure_line(const std::vector<Driver>& drivers, const Result& failure) {
  return painted("FAILED ", Colour::red) + " " + failure_words(drivers, failure) + "\n" +
         pointer_to(failure.finding);
}

std::string verdicts(const Run& run) {
  std::string lines;
  for (const auto& device : run.devices) lines += verdict(run, device);
  for (const auto& result : run.results) {
    if (!result.device) lines += failure_line(run.drivers, result);
  }
  return lines;
}

}  // namespace bench
