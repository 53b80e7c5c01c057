#include "harness/exporting/run_forms.hpp"

#include <fmt/format.h>

#include "harness/cases/case.hpp"
#include "harness/results/device_verdict.hpp"
#include "harness/results/json.hpp"
#include "harness/results/json_values.hpp"
#include "harness/results/limits.hpp"
#include "harness/results/statistics.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

// No device's name is in it, since a new driver may change that, and the tools match by name.
std::string benchmark_name(const Run& run, const Result& result, const Metric& metric) {
  auto name = run.devices.size() > 1 && result.device
                  ? fmt::format("device{}/{}", *result.device, result.name)
                  : result.name;
  if (!result.variant.empty()) name += "/" + result.variant;
  for (const auto& [key, value] : result.sizes) name += fmt::format("/{}:{}", key, value);
  if (metric.is_time()) name += "/" + metric.name;
  return result.status == Status::unverified ? name + "/unverified" : name;
}

// A rate becomes the time of 10^9 units of its work.
Json repetition(const std::string& name, const Metric& metric, double figure) {
  const double time = metric.is_time() ? figure : 1e3 / figure;
  Json entry{{"name", name},
             {"run_name", name},
             {"run_type", "iteration"},
             {"threads", 1},
             {"iterations", 1},
             {"real_time", time},
             {"cpu_time", time},
             {"time_unit", metric.is_time() ? metric.unit : "ms"}};
  if (!metric.is_time())
    entry[metric.unit == "GB/s" ? "bytes_per_second" : "items_per_second"] = figure * 1e9;
  return entry;
}

void add_benchmark(Json& benchmarks, const std::string& name, const Metric& metric) {
  const auto figures = observations(metric);
  for (std::size_t i = 0; i < figures.size(); ++i) {
    benchmarks.push_back(repetition(name, metric, figures[i]));
    benchmarks.back().update({{"repetitions", figures.size()}, {"repetition_index", i}});
  }
  benchmarks.push_back(repetition(name, metric, median(figures)));
  benchmarks.back().update({{"name", name + "_median"},
                            {"run_type", "aggregate"},
                            {"repetitions", figures.size()},
                            {"aggregate_name", "median"},
                            {"aggregate_unit", "time"}});
}

Table table_of(const Run& run, const std::vector<Result>& results,
               std::optional<std::size_t> device) {
  Table table{{{"case"},
               {"sizes"},
               {"metric"},
               {"median", true},
               {"unit"},
               {"95% interval"},
               {"of limit", true},
               {"over host", true},
               {"status"},
               {"detail"}}};
  for (const auto& result : results) {
    if (result.device != device) continue;
    const auto add_row = [&](const Table::Row& figures) {
      auto& row = table.rows.emplace_back(
          Table::Row{case_label(result.name, result.variant), to_text(result.sizes)});
      row.insert(row.end(), figures.begin(), figures.end());
      row.insert(row.end(), {std::string(to_text(result.status)), remarks(result)});
    };
    if (result.metrics.empty()) add_row(Table::Row(6));
    for (const auto& metric : result.metrics) {
      const auto [middle, interval, samples] = estimate(metric);
      const bool limited = result.limit && &metric == result.metrics.data();
      const auto speed_up = run.speed_up(result);
      add_row({metric.name, figure_text(middle), metric.unit,
               interval ? figure_text(interval->low) + " to " + figure_text(interval->high) : "",
               limited ? fmt::format("{:.0f}%", 100 * middle / result.limit->value) : "",
               speed_up ? factor_text(*speed_up) : ""});
    }
  }
  return table;
}

}  // namespace

Table result_table(const Run& run, const Device& device) {
  return table_of(run, run.results, device.index);
}

std::string run_markdown(const Run& run) {
  auto text =
      fmt::format("# {}\n", markdown_text(fmt::format("bench {} on {}, {}", run.program_version,
                                                      run.host.name, run.started)));
  for (const auto& result : run.results) {
    if (!result.device)
      text += fmt::format("\n**FAILED** {}\n", markdown_text(failure_words(run.drivers, result)));
  }
  for (const auto& device : run.devices) {
    const auto verdict = device_verdict(run, device);
    auto words = verdict.words;
    for (const auto& caution : verdict.cautions) words += "; " + markdown_text(caution.detail);
    text += fmt::format("\n## Device {}\n\n**{}**: {}. {}\n\n{}", markdown_text(device.label()),
                        to_text(verdict.grade), words, markdown_text(device.driver_label() + "."),
                        result_table(run, device).markdown());
  }
  if (!run.yardsticks.empty()) {
    text += fmt::format("\n## Host: {}\n\n{}", markdown_text(run.host.label()),
                        table_of(run, run.yardsticks, std::nullopt).markdown());
  }
  return text;
}

std::string run_gbench(const Run& run) {
  Json context{{"date", run.started},
               {"host_name", run.host.name},
               {"executable", "bench " + run.program_version},
               {"num_cpus", run.host.cores},
               {"caches", Json::array()},
               {"library_build_type", "release"}};
  for (const auto& device : run.devices) {
    context[fmt::format("device{}", device.index)] =
        fmt::format("{} ({})", device.info.name, device.driver_label());
  }
  auto benchmarks = Json::array();
  auto results = run.results;
  results.insert(results.end(), run.yardsticks.begin(), run.yardsticks.end());
  for (const auto& result : results) {
    for (const auto& metric : result.metrics) {
      // A rate beside a time only restates it.
      if (metric.is_time() || &metric == result.metrics.data())
        add_benchmark(benchmarks, benchmark_name(run, result, metric), metric);
    }
  }
  return to_text(Json{{"context", context}, {"benchmarks", benchmarks}}, 1) + "\n";
}

}  // namespace bench
