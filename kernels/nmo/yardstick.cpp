#include "harness/cases/yardstick.hpp"

#include <cmath>

#include "harness/support/parallel.hpp"
#include "kernels/nmo/reference.hpp"
#include "kernels/nmo/weights.hpp"

namespace bench::nmo {
namespace {

// In floats, as a program would. The reference is far slower, since it bounds every error.
BENCH_VECTORISED void stack_gather(const Gathers& gathers, std::size_t gather, float* stack) {
  const auto samples = static_cast<int>(gathers.samples);
  const float* const table = weight_table().data();
  std::vector<float> times(samples);
  std::vector<float> sums(samples);
  std::vector<float> terms(samples);
  for (auto trace = gathers.starts[gather]; trace < gathers.starts[gather + 1]; ++trace) {
    const auto mute = static_cast<int>(gathers.mutes[trace]);
    const float offset = gathers.squared_offsets[trace];
    const float* const values = gathers.trace(trace);
#pragma omp simd
    for (int n = std::max(mute - 1, 0); n < samples; ++n) {
      const float vertical = gathers.start + static_cast<float>(n);
      times[n] = std::sqrt(std::fma(offset, gathers.slowness[n], vertical * vertical));
    }
    for (int n = mute; n < samples; ++n) {
      const float place =
          std::clamp(times[n] - gathers.start, -4.0F, static_cast<float>(samples + 3));
      const auto step =
          static_cast<int>(std::floor(double{place} * fractions + 0.5)) + 4 * fractions;
      const float* const weights = table + std::ptrdiff_t{step % fractions} * taps;
      const float* const around = values + step / fractions - 4 - 3;
      float value = 0;
#pragma omp simd reduction(+ : value)
      for (int tap = 0; tap < taps; ++tap) value += weights[tap] * around[tap];
      value *= std::min(1.0F, static_cast<float>(n - mute + 1) * (1.0F / ramp_samples)) *
               (n == 0 ? times[1] - times[0] : times[n] - times[n - 1]);
      sums[n] += value;
      terms[n] += value != 0 ? 1 : 0;
    }
  }
  for (int n = 0; n < samples; ++n) stack[n] = sums[n] / std::max(terms[n], 1.0F);
}

HostJob prepare() {
  const std::size_t cdps = 8UL * host_cores();
  const auto gathers =
      std::make_shared<const Gathers>(SortedSurvey(synthetic_survey(cdps, 48, 1501)), 0, cdps);
  const auto stack = std::make_shared<const Stack>(*gathers);
  HostJob job{{"stack", array_of(stack->values)}, gathers->live_samples()};
  job.output.accepts = [stack](std::size_t i, long double found, long double /*expected*/) {
    return stack->allows(i, found);
  };
  job.compute = [=](std::span<std::byte> output) {
    parallel_for(cdps, 1, [&](std::size_t gather, std::size_t) {
      stack_gather(*gathers, gather, &view_as<float>(output)[gather * gathers->samples]);
    });
  };
  return job;
}

const HostWorkload workload([]() -> Yardstick {
  return {.name = "host/nmo",
          .summary = "The correction and stack of moveout-stack/nmo in C++, on all cores.",
          .unit = "Gsample/s",
          .prepare = prepare};
});

}  // namespace
}  // namespace bench::nmo
