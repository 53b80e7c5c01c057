#include "harness/measuring/build_times.hpp"

#include "harness/device/program_query.hpp"
#include "harness/measuring/fresh_program.hpp"
#include "harness/support/stopwatch.hpp"

namespace bench {
namespace {

constexpr std::size_t fewest_samples = 3;
constexpr std::size_t most_samples = 6;
constexpr double seconds_per_metric = 0.1;

struct Sample {
  double build_ms;
  double launch_ms;
};

class BuildTimer {
 public:
  BuildTimer(Session& session, const Job& job, Execution& execution, OutputKeeper* keeper)
      : session_(session), job_(job), execution_(execution), keeper_(keeper), fresh_(job) {}

  Sample cold() {
    fresh_ = FreshProgram(job_);
    return cached();
  }

  Sample cached() {
    return sample([&] { return session_.build(fresh_.program); });
  }

  Sample from(const std::vector<unsigned char>& binary) {
    return sample([&] { return session_.build(binary, fresh_.program); });
  }

  std::vector<unsigned char> binary() const {
    session_.uplink().enter(phase::build);
    return query_binary(program_);
  }

 private:
  Sample sample(const std::function<compute::program()>& build) {
    session_.uplink().enter(phase::upload);
    execution_.poison_outputs();
    session_.uplink().enter(phase::build);
    const Stopwatch stopwatch;
    auto program = build();
    execution_.use(program, fresh_.suffix);  // some drivers compile only here
    const double build_seconds = stopwatch.seconds();
    program_ = std::move(program);
    session_.uplink().enter(phase::launch);
    const double launch_seconds = execution_.run().host;
    session_.uplink().enter(phase::verify);
    execution_.verify(keeper_);
    return {build_seconds * 1e3, launch_seconds * 1e3};
  }

  Session& session_;
  const Job& job_;
  Execution& execution_;
  OutputKeeper* keeper_;
  FreshProgram fresh_;
  compute::program program_;
};

std::vector<Sample> repeat(const std::function<Sample()>& sample) {
  std::vector<Sample> samples;
  const Stopwatch stopwatch;
  while (samples.size() < fewest_samples ||
         (samples.size() < most_samples && stopwatch.seconds() < seconds_per_metric)) {
    samples.push_back(sample());
  }
  return samples;
}

Metric metric(std::string name, const std::vector<Sample>& samples, double Sample::* part) {
  std::vector<double> values;
  for (const auto& sample : samples) values.push_back(sample.*part);
  return {std::move(name), "ms", {values}};
}

}  // namespace

void measure_build_times(Session& session, const Job& job, Execution& execution, Result& result,
                         OutputKeeper* keeper) {
  BuildTimer timer(session, job, execution, keeper);
  // A process's first build also pays for starting the compiler.
  static bool compiler_started = false;
  if (!std::exchange(compiler_started, true)) timer.cold();

  const auto cold = repeat([&] { return timer.cold(); });
  result.metrics.push_back(metric("cold", cold, &Sample::build_ms));
  result.metrics.push_back(
      metric("cached", repeat([&] { return timer.cached(); }), &Sample::build_ms));
  if (const auto binary = timer.binary(); binary.empty()) {
    result.add_note("the driver gives no program binary");
  } else {
    const auto loaded = repeat([&] { return timer.from(binary); });
    result.metrics.push_back(metric("from-binary", loaded, &Sample::build_ms));
  }
  result.metrics.push_back(metric("first-launch", cold, &Sample::launch_ms));
  result.clock = "host";
}

}  // namespace bench
