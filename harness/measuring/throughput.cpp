#include "harness/measuring/throughput.hpp"

#include <fmt/core.h>

#include "harness/machine/system_files.hpp"
#include "harness/results/statistics.hpp"
#include "harness/support/stopwatch.hpp"

namespace bench {
namespace {

struct Batch {
  std::size_t launches = 1;
  double seconds = 0;
};

// Runs until clocks have ramped up and the batch has stopped growing.
Batch warm_up(Execution& execution, double seconds) {
  const Stopwatch stopwatch;
  constexpr double longest_ramp_seconds = 0.3;
  double previous = 0;
  for (Batch batch;;) {
    const auto timing = execution.run(batch.launches);
    batch.seconds = timing.host + timing.before_each;
    const auto next =
        execution.can_repeat() ? next_batch(batch.launches, timing.host) : batch.launches;
    const bool speeding_up =
        timing.host < 0.97 * previous && stopwatch.seconds() < longest_ramp_seconds;
    if (next == batch.launches && stopwatch.seconds() >= seconds && !speeding_up) return batch;
    previous = next == batch.launches ? timing.host : 0;
    batch.launches = next;
  }
}

double median_of(const std::vector<Timing>& samples, double Timing::* clock) {
  std::vector<double> seconds;
  for (const auto& sample : samples) seconds.push_back(sample.*clock);
  return median(seconds);
}

std::string_view pace_setter(const Execution& execution, double seconds) {
  constexpr double hides_a_launch = 50e-6;
  constexpr std::size_t beyond_caches = 32 << 20;
  if (execution.session().info().is_cpu())
    return execution.job().bytes() >= beyond_caches ? pace::host_memory : pace::host;
  if (seconds < hides_a_launch) return pace::host;
  if (execution.stays_on_device()) return pace::device;
  // The host's processor copies pageable memory.
  return std::ranges::count(execution.job().buffers, Place::pageable, &Buffer::place) > 0
             ? pace::host_memory
             : pace::link;
}

}  // namespace

std::vector<double> time_execution(Execution& execution, const Budget& budget, Result& result) {
  const auto batch = warm_up(execution, budget.warm_up_seconds);
  // Poisoning host memory leaves it in the processor's caches, which slows the next transfer. Such
  // a sample is taken on top, and only checked.
  const bool spoils_last = execution.writes_to_host();
  const auto count = sample_count(batch.seconds, budget.sampling_seconds) + (spoils_last ? 1 : 0);
  const double waited_before = seconds_without_a_core();
  std::vector<Timing> samples;
  while (samples.size() < count) {
    if (samples.size() + 1 == count) {
      result.telemetry = execution.session().telemetry();
      execution.poison_outputs();
    }
    samples.push_back(execution.run(batch.launches));
  }
  const double waited = seconds_without_a_core() - waited_before;
  if (spoils_last) samples.pop_back();

  const double host = median_of(samples, &Timing::host);
  const bool use_events = execution.suits_events() && events_agree_with_host(samples);
  if (execution.suits_events() && !use_events) {
    result.telemetry.host_was_busy = waiting_explains_events(samples, waited);
    result.add_note(
        result.telemetry.host_was_busy
            ? "host clock used, as the host was too busy to check the driver's timer"
            : fmt::format("host clock used, as the driver's timer showed {:.2g} of the time",
                          median_of(samples, &Timing::event) / host));
  }
  // No map that moves the bytes can be far quicker than the device's own copy of them.
  if (execution.job().has_step<Map>() && 4 * host < median_of(samples, &Timing::before_each)) {
    result.add_note("zero-copy: no bytes move");
  }

  const auto launches = static_cast<double>(batch.launches);
  std::vector<double> seconds;
  for (const auto& sample : samples)
    seconds.push_back((use_events ? sample.event : sample.host) / launches);
  result.clock = use_events ? "event" : "host";
  result.paced_by = pace_setter(execution, median(seconds));
  return seconds;
}

void Timesheet::add(const Job& job, const std::vector<double>& seconds) {
  seconds_.resize(seconds_.empty() ? seconds.size() : std::min(seconds_.size(), seconds.size()));
  for (std::size_t i = 0; i < seconds_.size(); ++i) seconds_[i] += seconds[i];
  work_ += job.work;
  rates_ = job.rates;
}

std::vector<Metric> Timesheet::metrics(const Case& entry) const {
  const auto metric = [&](std::string name, std::string unit, const auto& figure) {
    std::vector<double> figures;
    std::ranges::transform(seconds_, back_inserter(figures), figure);
    return Metric{std::move(name), std::move(unit), {figures}};
  };
  const auto throughput = [&](const Rate& rate) {
    return metric("throughput", rate.unit,
                  [&](double seconds) { return rate.work / seconds / 1e9; });
  };
  if (entry.method == Method::throughput) return {throughput({entry.unit, work_})};
  if (entry.method == Method::latency) {
    return {metric("latency", entry.unit, [&](double seconds) { return seconds / work_ * 1e6; })};
  }
  std::vector metrics{metric("time", "ms", [](double seconds) { return seconds * 1e3; })};
  std::ranges::transform(rates_, back_inserter(metrics), throughput);
  return metrics;
}

}  // namespace bench
