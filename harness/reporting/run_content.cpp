#include "harness/reporting/run_content.hpp"

#include <fmt/format.h>

#include "harness/cases/case.hpp"
#include "harness/comparing/noise.hpp"
#include "harness/exporting/run_forms.hpp"
#include "harness/results/device_verdict.hpp"
#include "harness/results/findings.hpp"
#include "harness/results/json_values.hpp"
#include "harness/results/reference_runs.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

Json figure_content(const Metric& metric) {
  const auto [middle, interval, samples] = estimate(metric);
  return {{"metric", metric.name},
          {"unit", metric.unit},
          {"median", middle},
          {"text", figure_text(middle)},
          {"low", interval ? interval->low : middle},
          {"high", interval ? interval->high : middle}};
}

Json problem_content(const std::string& subject, const Result& result, const std::string& words) {
  return {{"subject", subject},
          {"status", to_text(result.status)},
          {"detail", one_line(words)},
          {"cure", advice_for(result.finding)}};
}

void add_figures(Json& content, const Result& result, const ReferenceDevice& reference) {
  const auto name =
      result.status == Status::unverified ? result.name + " (unverified)" : result.name;
  if (is_build_time(result.metrics.front())) {
    auto stages = Json::array();
    for (const auto& metric : result.metrics) stages.push_back(figure_content(metric));
    content["builds"].push_back({{"case", name}, {"stages", stages}});
    return;
  }
  // A user's kernel has its time first, and its rates, if any, after that.
  const bool has_rate = result.metrics.size() > 1 && !result.metrics[1].is_time();
  auto figure = figure_content(result.metrics[has_rate ? 1 : 0]);
  figure.update({{"case", name},
                 {"variant", result.variant},
                 {"limit", result.limit ? Json(result.limit->value) : Json()},
                 {"reference", reference.median_of(result)}});
  const Case* entry = find_case(result.name, result.variant);
  const bool is_point = entry != nullptr && result.sizes.contains(entry->sweep.key);
  if (result.intensity > 0 && result.flops > 0 && result.variant != "plain" &&
      result.variant != "boost-compute") {
    content[is_point ? "roof" : "workloads"].push_back(
        {{"case", name},
         {"intensity", result.intensity},
         {"gflops", result.flops * figure["median"].get<double>()}});
  }
  if (!is_point) return content["rates"].push_back(figure);
  figure["bytes"] = result.sizes.at(entry->sweep.key);
  if (entry->sweep.key == "bytes") content["points"].push_back(figure);
}

// Empty unless it is a regular file in the run folder itself: a run from elsewhere must not lead to
// other files.
fs::path picture_of(const Result& result, const fs::path& folder) {
  auto file = folder / "pictures" / fs::path(result.picture).filename();
  std::error_code ignored;
  const bool is_own = fs::is_directory(fs::symlink_status(folder / "pictures", ignored)) &&
                      fs::is_regular_file(fs::symlink_status(file, ignored));
  return is_own ? file : fs::path();
}

Json device_content(const Run& run, const Device& device, const fs::path& folder,
                    const ReferenceDevice& reference) {
  const auto verdict = device_verdict(run, device);
  Json content{{"index", device.index},
               {"label", one_line(device.label())},
               {"driver", one_line(device.driver_label())},
               {"verdict", to_text(verdict.grade)},
               {"counts", verdict.words},
               {"table", table_content(result_table(run, device))},
               {"reference", ""}};
  for (const char* list : {"problems", "rates", "points", "roof", "workloads", "builds", "accuracy",
                           "pictures", "fingerprint"})
    content[list] = Json::array();
  for (const auto& caution : verdict.cautions) {
    content["problems"].push_back({{"subject", ""},
                                   {"status", "caution"},
                                   {"detail", caution.detail},
                                   {"cure", advice_for(caution.finding)}});
  }
  if (reference.run != nullptr) {
    content["reference"] =
        fmt::format("driver {}, measured on {}", reference.device->info.driver_version,
                    reference.run->started.substr(0, 10));
  }
  for (const auto& result : run.results) {
    if (result.device != device.index) continue;
    const auto label = case_label(result.name, result.variant);
    if (result.status == Status::wrong || is_failure(result.status))
      content["problems"].push_back(problem_content(label, result, result.detail));
    if (!result.metrics.empty()) add_figures(content, result, reference);
    for (const auto& [expression, worst, limit] : result.observed.accuracy) {
      content["accuracy"].push_back(
          {{"expression", expression}, {"worst", worst}, {"limit", limit}});
    }
    for (const auto& [habit, value] : result.observed.fingerprint)
      content["fingerprint"].push_back(habit + ": " + value);
    if (const auto picture = picture_of(result, folder); !picture.empty())
      content["pictures"].push_back(
          {{"case", label}, {"file", picture.string()}, {"wrong", result.status == Status::wrong}});
  }
  return content;
}

}  // namespace

Json table_content(const Table& table) {
  auto columns = Json::array();
  for (const auto& column : table.columns)
    columns.push_back({{"title", column.title}, {"numeric", column.is_numeric}});
  return {{"columns", columns}, {"rows", table.rows}};
}

Json run_content(const Run& run, const fs::path& file) {
  Json content{{"title", one_line(fmt::format("{}, {}", run.host.name, run.started))},
               {"devices", Json::array()},
               {"problems", Json::array()}};
  for (const auto& device : run.devices) {
    content["devices"].push_back(
        device_content(run, device, fs::absolute(file).parent_path(), reference_for(device)));
  }
  for (const auto& result : run.results) {
    if (!result.device)
      content["problems"].push_back(
          problem_content("", result, failure_words(run.drivers, result)));
  }
  return content;
}

Table provenance_table(const Run& run) {
  std::vector<std::string> words;
  std::ranges::transform(run.command, back_inserter(words), shell_quoted);
  Table table{{{"what"}, {"value"}},
              {{"command", fmt::format("bench {}", fmt::join(words, " "))},
               {"started", fmt::format("{}; {:.1f} s, {}, {}", run.started, run.seconds,
                                       counted(run.rounds, "round"), run.state)},
               {"bench", run.program_version},
               {"host", fmt::format("{}; {}; {}", run.host.name, run.host.os, run.host.kernel)},
               {"processor", run.host.label()}}};
  for (const auto& device : run.devices) {
    const auto& info = device.info;
    const auto& driver = run.drivers.at(device.driver);
    table.rows.push_back(
        {"device " + device.label(),
         fmt::format("{}; {} compute units at {} MHz; {}; driver {} from {} through {} {} {}",
                     info.version, info.compute_units, info.clock_mhz,
                     readable_bytes(static_cast<double>(info.global_memory)), info.driver_version,
                     driver.file, driver.loader, info.pci_address, info.uuid)});
  }
  for (const auto& yardstick : run.yardsticks) {
    for (const auto& metric : yardstick.metrics)
      table.rows.push_back(
          {yardstick.name, figure_text(estimate(metric).median) + " " + metric.unit});
  }
  for (const auto& [name, value] : run.environment) table.rows.push_back({name, value});
  for (const auto& note : run.notes) table.rows.push_back({"note", note});
  return table;
}

}  // namespace bench
