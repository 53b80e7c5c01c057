#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/cases/observations.hpp"
#include "harness/cases/setup.hpp"
#include "harness/cases/tolerance.hpp"

namespace bench {

enum class Status { ok, wrong, crashed, timeout, error, skipped, unverified };

std::string_view to_text(Status status);

// Only such a result has figures.
constexpr bool passed(Status status) {
  return status == Status::ok || status == Status::unverified;
}

// The device or driver gave no answer to judge.
constexpr bool is_failure(Status status) {
  return status == Status::crashed || status == Status::timeout || status == Status::error;
}

struct Metric {
  std::string name;
  std::string unit;
  std::vector<std::vector<double>> rounds;  // the samples of each worker process

  bool is_time() const { return unit == "ms" || unit == "us"; }
  bool operator==(const Metric&) const = default;
};

// What a rate cannot be expected to exceed, in the rate's unit.
struct Limit {
  double value = 0;
  std::string basis;
  bool is_measured = false;  // a peak of the same run, not a figure from the hardware's attributes

  bool operator==(const Limit&) const = default;
};

// The one reason for throttling that a sound card meets.
constexpr std::string_view power_cap = "the power cap";

// The state of the device while a case was being timed.
struct Telemetry {
  std::map<std::string, double> readings;
  std::vector<std::string> throttle_reasons;
  bool shared = false;         // another bench run was using it
  bool host_was_busy = false;  // so much that its timer could not be checked

  double reading(const std::string& name) const;  // 0 if there is none
  bool operator==(const Telemetry&) const = default;
};

// What the compiler made of a case, as far as the driver tells.
struct Compiled {
  std::string binary_hash;
  Values resources;

  bool operator==(const Compiled&) const = default;
};

// An output of a user's kernel, kept so that another run's can be held against it.
struct KeptOutput {
  std::string name;
  std::string type;
  std::string file;  // in outputs/ of the run folder
  std::string digest;
  Tolerance tolerance;
  double spread = 0;  // the largest difference between two runs, if that is beyond the tolerance

  bool operator==(const KeptOutput&) const = default;
};

// What sets a figure's pace, and so how much it varies from one process to the next.
namespace pace {
constexpr std::string_view device = "device";
constexpr std::string_view link = "link";
constexpr std::string_view host = "host";
constexpr std::string_view host_memory = "host memory";
constexpr std::string_view one_core = "one core";  // of a yardstick only
}  // namespace pace

// How one case fared on one device. Without a name it is a failure outside any case.
struct Result {
  std::optional<std::size_t> driver;  // index into Run::drivers
  std::optional<std::size_t> device;  // Device::index
  std::string name;
  std::string variant;
  Origin origin;
  Values sizes;
  Values tuning;
  std::string tuning_source = "default";  // or "tune", or "like"
  std::string kernel_hash;
  std::string build_options;
  std::string library;  // that the case calls, with its version
  Compiled compiled;
  Status status = Status::ok;
  std::string phase;    // where it went wrong
  std::string detail;   // why; or, with a figure, a caveat
  std::string finding;  // the id of the matching finding of `bench doctor`
  std::string clock;    // "event" or "host"
  std::string paced_by{pace::host};
  std::vector<Metric> metrics;
  std::optional<Limit> limit;
  // Float operations for each unit of work, and for each byte of its buffers; 0 if not counted.
  double flops = 0;
  double intensity = 0;
  std::string yardstick;  // the name of the one that does the same work on the host
  Telemetry telemetry;
  Observations observed;
  std::vector<KeptOutput> outputs;
  std::string picture;                    // a file in the run folder
  std::map<std::string, double> seconds;  // wall time by phase, over all rounds

  // Drops the figures too: only a right answer has any.
  void fail(Status how, std::string_view where, std::string why);
  // Skips a case that the device could run, so that its verdict cannot be OK.
  void leave_unchecked(std::string why);
  bool is_unchecked() const { return status == Status::skipped && !finding.empty(); }
  void add_note(const std::string& note);
  // Takes in a later round of the same case.
  void add_round(const Result& round);
  bool operator==(const Result&) const = default;
};

}  // namespace bench
