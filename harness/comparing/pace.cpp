#include "harness/comparing/pace.hpp"

#include <array>
#include <cmath>

#include "harness/comparing/throttling.hpp"

namespace bench {
namespace {

struct Traits {
  std::string_view name;
  Noise noise;
  bool pooled = false;
};

// In the order of Pace. "H200" is the scatter among default runs of one H200 on one host, and
// "EPYC" the difference between two runs of PoCL on two shared cores.
constexpr std::array<Traits, 9> traits{{
    // H200: 0.03 to 0.3%.
    {"GPU kernels", {0.0018, 0.001}},
    // For a call that is all the host's work. H200: 10% in Boost.Compute's sort.
    {"library calls", {0.10, 0.07}},
    // H200: under 1%. But on an H100, two steady pinned copies of one size lay 11% apart.
    {"pinned transfers", {0.018, 0.016}},
    // H200: 8% in launch latency, most of it between the processes of one run.
    {"short launches", {0.075, 0.045}, true},
    // H200: 2 to 10%, and up to 30% between runs made hours apart.
    {"transfers through host memory", {0.07, 0.07}},
    // EPYC: 6% in the median case, and up to 16% between the fastest samples.
    {"CPU kernels", {0.06, 0.05}, true},
    // EPYC: 20% in the median case. It matters where the system happens to place threads.
    {"CPU kernels on main memory", {0.09, 0.11}, true},
    // EPYC: a factor of 2.3, and 30% between the fastest samples.
    {"CPU launch latencies", {0.20, 0.15}},
    // H200: 9% in six runs and 13 to 23% in twelve, with all the builds of a run moving together.
    {"builds", {0.10, 0.12}, true},
}};

// Even at its limit a library call keeps this share for the host. H200: 0.7% in vector-add.
constexpr double least_host_share = 0.08;

// A capped H100 lost 0.8 to 4.5% of its clock. That this loss varies by a third between runs is an
// estimate; the ceiling keeps a card whose cap was lowered from excusing itself.
constexpr double varying_share_of_lost_clock = 0.3;
constexpr double least_power_cap_noise = 0.002;
constexpr double most_power_cap_noise = 0.01;

// `paced_by` cannot tell these from their neighbours, so only their names can.
constexpr std::array<std::pair<std::string_view, Pace>, 4> misfiled_in_format_1{{
    {"blas/sgemm", Pace::device},  // one long kernel does nearly all of a call
    {"blas/dgemm", Pace::device},
    {"transfer/duplex", Pace::host_memory},  // both ways at once is more than most hosts serve
    {"transfer/map", Pace::host_memory},     // the driver chooses the memory
}};

const Traits& traits_of(Pace pace) {
  return traits.at(static_cast<std::size_t>(pace));
}

}  // namespace

std::string_view to_text(Pace pace) {
  return traits_of(pace).name;
}

double Noise::total() const {
  return std::hypot(own, shared);
}

bool is_build_time(const Metric& metric) {
  return metric.unit == "ms" && metric.name != "time";
}

Pace pace_of(const DeviceInfo& device, const Result& result, const Metric& metric) {
  if (is_build_time(metric)) return Pace::compiler;
  const bool by_host_clock = result.clock == "host";
  if (result.paced_by == pace::host_memory)
    return device.is_cpu() ? Pace::cpu_memory : Pace::host_memory;
  if (result.paced_by != pace::device && result.paced_by != pace::link) {
    if (!device.is_cpu()) return Pace::host;
    return by_host_clock && metric.name == "latency" ? Pace::cpu_wakeup : Pace::cpu;
  }
  for (const auto& [name, pace] : misfiled_in_format_1) {
    if (result.name == name) return pace;
  }
  if (result.paced_by == pace::link) return Pace::link;
  return by_host_clock ? Pace::library : Pace::device;
}

bool is_pooled(Pace pace) {
  return traits_of(pace).pooled;
}

bool gains_from_rounds(Pace pace) {
  // A GPU's kernels repeat as they are, and builds and a CPU's kernels are many enough to pool.
  // Transfers through host memory are slow to set up, and differ between runs more than processes.
  return pace == Pace::library || pace == Pace::link || pace == Pace::host ||
         pace == Pace::cpu_wakeup;
}

HostTie host_tie(Pace pace) {
  switch (pace) {
    case Pace::device:
    case Pace::link:
      return {};
    case Pace::library:
    case Pace::host:
    case Pace::compiler:
      return {pace::one_core};
    case Pace::host_memory:
      return {pace::host_memory};
    case Pace::cpu:
    case Pace::cpu_wakeup:
      return {pace::host, /*is_interleaved=*/true};
    case Pace::cpu_memory:
      return {pace::host_memory, /*is_interleaved=*/true};
  }
  return {};
}

Noise usual_noise(Pace pace, const Result& result, double figure) {
  const auto noise = traits_of(pace).noise;
  if (pace != Pace::library) return noise;
  // The host can have no more of a call's time than the device's limit leaves. A kernel of our own
  // is here only for want of a sound timer.
  double share = result.limit ? 1 - figure / result.limit->value : 1;
  if (!result.kernel_hash.empty()) share = 0;
  share = std::clamp(share, least_host_share, 1.0);
  return {share * noise.own, share * noise.shared};
}

double power_cap_noise(const DeviceInfo& device, const Result& result) {
  if (!met_power_cap(result.telemetry)) return 0;
  const double clock = result.telemetry.reading("clock_mhz");
  const double lost = clock > 0 && device.clock_mhz > 0 ? 1 - clock / device.clock_mhz : 1;
  return std::clamp(varying_share_of_lost_clock * lost, least_power_cap_noise,
                    most_power_cap_noise);
}

}  // namespace bench
