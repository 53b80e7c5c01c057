#include "harness/results/csv.hpp"

#include <fmt/format.h>

#include "harness/results/limits.hpp"
#include "harness/results/statistics.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

std::string text_fields(std::initializer_list<std::string_view> fields) {
  std::vector<std::string> quoted;
  for (const auto field : fields) quoted.push_back(csv_field(field));
  return fmt::format("{}", fmt::join(quoted, ","));
}

std::string subject_fields(const Run& run, const Result& result) {
  DeviceInfo info;
  if (const auto* device = run.device_of(result)) {
    info = device->info;
  } else if (result.driver) {
    const auto& driver = run.drivers.at(*result.driver);
    info.platform = driver.library.empty() ? driver.origin : driver.library;
  }
  return text_fields({run.host.name, info.platform, info.name, info.driver_version, result.name,
                      result.variant, to_text(result.sizes)});
}

std::string metric_fields(const Metric& metric) {
  const auto figure = estimate(metric);
  const auto interval =
      figure.interval ? fmt::format("{:.6g},{:.6g}", figure.interval->low, figure.interval->high)
                      : ",";
  return fmt::format("{},{:.6g},{},{}", text_fields({metric.name, metric.unit}), figure.median,
                     interval, figure.samples);
}

}  // namespace

std::string csv_field(std::string_view text) {
  auto field = valid_utf8(text);
  if (field.find_first_of("=+-@\t\r") == 0) field.insert(0, "'");
  if (field.find_first_of(",\"\r\n") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string csv_rows(const Run& run, const Result& result) {
  const auto* device = run.device_of(result);
  const auto card = device != nullptr
                        ? text_fields({std::to_string(device->index), device->info.pci_address})
                        : ",";
  std::string rows;
  const auto add_row = [&](std::string_view figures) {
    rows += fmt::format("{},{},{},{}\r\n", subject_fields(run, result), figures,
                        text_fields({to_text(result.status), remarks(result)}), card);
  };
  if (result.metrics.empty()) add_row(",,,,,");
  for (const auto& metric : result.metrics) add_row(metric_fields(metric));
  return rows;
}

std::string csv_rows(const Run& run) {
  std::string rows;
  for (const auto& result : run.results) rows += csv_rows(run, result);
  for (const auto& result : run.yardsticks) rows += csv_rows(run, result);
  return rows;
}

}  // namespace bench
