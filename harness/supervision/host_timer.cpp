#include "harness/supervision/host_timer.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "harness/machine/memory_budget.hpp"
#include "harness/results/json.hpp"
#include "harness/results/phase.hpp"
#include "harness/support/errors.hpp"
#include "harness/verifying/comparison.hpp"

namespace bench {
namespace {

constexpr double seconds_between_rounds = 4;
constexpr double least_sample_seconds = 0.008;
constexpr int samples_in_a_round = 3;

// Cases are planned without regard to yardsticks, so these must not crowd them.
constexpr double most_share_of_memory = 1.0 / 16;

class SampleCollector : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const auto& run : runs) {
      if (run.run_type == Run::RT_Iteration)
        seconds.push_back(run.real_accumulated_time / static_cast<double>(run.iterations));
    }
  }

  std::vector<double> seconds;
};

std::vector<double> seconds_for_each_call(const std::function<void()>& work) {
  benchmark::ClearRegisteredBenchmarks();
  benchmark::RegisterBenchmark("yardstick",
                               [&](benchmark::State& state) {
                                 while (state.KeepRunning()) work();
                               })
      ->UseRealTime()
      ->MinTime(least_sample_seconds)
      ->Repetitions(samples_in_a_round);
  SampleCollector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
  return collector.seconds;
}

std::string_view pace_of(HostPart part) {
  if (part == HostPart::memory) return pace::host_memory;
  return part == HostPart::one_core ? pace::one_core : pace::host;
}

}  // namespace

HostTimer::HostTimer(const std::vector<const Yardstick*>& yardsticks) {
  for (const auto* yardstick : yardsticks) entries_.push_back({yardstick});
}

void HostTimer::measure_round(std::vector<Result>& results) {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (i == results.size()) {
      results.push_back(measure(entries_[i]));
    } else if (passed(results[i].status)) {
      results[i].add_round(measure(entries_[i]));
    }
  }
  since_round_.emplace();
}

bool HostTimer::is_due() const {
  return !entries_.empty() && (!since_round_ || since_round_->seconds() > seconds_between_rounds);
}

Result HostTimer::measure(Entry& entry) {
  const Stopwatch stopwatch;
  const auto& yardstick = *entry.yardstick;
  Result result{.name = yardstick.name, .paced_by = std::string(pace_of(yardstick.part))};
  if (!entry.job) {
    const auto budget = std::ranges::min(memory_budgets(), {}, &MemoryBudget::bytes);
    if (static_cast<double>(yardstick.bytes) > most_share_of_memory * budget.bytes) {
      result.fail(Status::skipped, "", "it would take too much of " + budget.name);
      return result;
    }
    entry.output = Mapping::anonymous(entry.job.emplace(yardstick.prepare()).output.values.bytes());
  }
  const auto& job = *entry.job;
  const auto output = entry.output->bytes();
  std::ranges::fill(output, poisons.front());
  auto rates = seconds_for_each_call([&] { job.compute(output); });
  for (auto& rate : rates) rate = rounded(job.work / rate / 1e9);

  Comparison comparison(job.output);
  comparison.add(0, output);
  try {
    comparison.conclude();
  } catch (const WrongResult& wrong) {
    throw UsageError(fmt::format(
        "{} is wrong with no driver involved: {}. Either the host's processor or memory "
        "is faulty, or this is a bug in bench",
        yardstick.name, wrong.what()));
  }
  result.clock = "host";
  result.metrics = {{"throughput", yardstick.unit, {rates}}};
  result.seconds[std::string(phase::time)] = stopwatch.seconds();
  return result;
}

}  // namespace bench
