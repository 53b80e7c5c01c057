#include "harness/results/json.hpp"

#include <charconv>

#include <fmt/format.h>

#include "harness/results/json_values.hpp"
#include "harness/results/statistics.hpp"

namespace bench {

double rounded(double value) {
  const auto digits = fmt::format("{:.6g}", value);
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

void to_json(Json& json, Status status) {
  json = to_text(status);
}

void from_json(const Json& json, Status& status) {
  for (int i = 0; i <= static_cast<int>(Status::unverified); ++i) {
    status = static_cast<Status>(i);
    if (json.get<std::string>() == to_text(status)) return;
  }
  throw UsageError("unknown status " + to_text(json));
}

// The estimate is stored for readers of the file; we derive it from the samples again.
void to_json(Json& json, Metric metric) {
  for (auto& round : metric.rounds) std::ranges::transform(round, round.begin(), rounded);
  const auto figure = estimate(metric);
  json = {{"name", metric.name},
          {"unit", metric.unit},
          {"median", rounded(figure.median)},
          {"low", figure.interval ? Json(rounded(figure.interval->low)) : Json()},
          {"high", figure.interval ? Json(rounded(figure.interval->high)) : Json()},
          {"rounds", metric.rounds}};
}

void from_json(const Json& json, Metric& metric) {
  require_keys(json, {"name", "unit", "rounds"});
  read_field(json, "name", metric.name);
  read_field(json, "unit", metric.unit);
  read_field(json, "rounds", metric.rounds);
  if (metric.rounds.empty() || std::ranges::any_of(metric.rounds, &std::vector<double>::empty)) {
    throw UsageError("the metric " + metric.name + " has no samples");
  }
  const auto impossible = [](double sample) { return sample < 1e-30 || sample > 1e30; };
  for (const auto& round : metric.rounds) {
    if (std::ranges::any_of(round, impossible))
      throw UsageError("the metric " + metric.name + " has an impossible sample");
  }
}

template <>
constexpr std::initializer_list<const char*> required_keys<Accuracy>{"expression", "worst_ulp"};
template <>
constexpr std::initializer_list<const char*> required_keys<Result>{"status"};
template <>
constexpr std::initializer_list<const char*> required_keys<Run>{"results"};

BENCH_JSON_FIELDS(DeviceInfo, name, vendor, type, platform, version, language_version,
                  driver_version, uuid, pci_address, full_profile, vendor_id, compute_capability,
                  compute_units, clock_mhz, global_memory, max_allocation, global_cache,
                  local_memory, unified_memory, has_images, max_work_group, max_work_items,
                  native_float_width, timer_resolution_ns, fp32, fp64, extensions)
BENCH_JSON_FIELDS(PlatformInfo, name, vendor, version, devices)
BENCH_JSON_FIELDS(Driver, library, origin, file, loader, preload, platforms)
BENCH_JSON_FIELDS(Accuracy, expression, worst_ulp, limit_ulp)
BENCH_JSON_FIELDS(Observations, fingerprint, accuracy)

BENCH_JSON_FIELDS(Limit, value, basis, is_measured)
BENCH_JSON_FIELDS(Telemetry, readings, throttle_reasons, shared, host_was_busy)
BENCH_JSON_FIELDS(Compiled, binary_hash, resources)
BENCH_JSON_FIELDS(Tolerance, ulp, abs, rel)
BENCH_JSON_FIELDS(KeptOutput, name, type, file, digest, tolerance, spread)
BENCH_JSON_FIELDS(Caution, device, finding, detail)
BENCH_JSON_FIELDS(Host, name, os, kernel, cpu, cores)
BENCH_JSON_FIELDS(Result, driver, device, name, variant, origin, sizes, tuning, tuning_source,
                  kernel_hash, build_options, compiled, status, phase, detail, finding, clock,
                  paced_by, metrics, limit, flops, intensity, telemetry, observed, picture, seconds,
                  library, outputs, yardstick)
BENCH_JSON_FIELDS(Run, program_version, started, seconds, state, command, preset, rounds, host,
                  environment, drivers, devices, notes, cautions, yardsticks, results)

void to_json(Json& json, const Finding& record) {
  json = {{"id", record.id},
          {"severity", to_text(record.severity)},
          {"subject", record.subject},
          {"cause", record.cause},
          {"fix", record.fix}};
}

void to_json(Json& json, const Device& record) {
  json = {{"index", record.index}, {"driver", record.driver}, {"position", record.position}};
  json.update(Json(record.info));
}

void from_json(const Json& json, Device& record) {
  read_field(json, "index", record.index);
  read_field(json, "driver", record.driver);
  read_field(json, "position", record.position);
  json.get_to(record.info);
}

std::string cause_of(const std::exception& error) {
  const std::string_view words = error.what();
  return std::string(words.starts_with("[json.") ? words.substr(words.find("] ") + 2) : words);
}

std::string to_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace bench
