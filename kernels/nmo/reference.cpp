#include "kernels/nmo/reference.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

#include "harness/support/parallel.hpp"
#include "kernels/nmo/weights.hpp"

namespace bench::nmo {
namespace {

constexpr double rounding = 0x1p-24;
constexpr double root_ulps = 3;

struct Range {
  double low = INFINITY;
  double high = -INFINITY;

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

// What the traces add to one output sample.
struct Sum {
  double value = 0;
  Range range{0, 0};
  double magnitude = 0;
  int terms = 0;  // that are not zero
  int fewest_terms = 0;
  int most_terms = 0;
};

double ulp(double value) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & 0x7ff0000000000000) * 0x1p-23;
}

// The argument of the root is formed by exactly the kernels' operations.
double time_at(const Gathers& gathers, std::size_t trace, std::size_t n) {
  const float vertical = gathers.start + static_cast<float>(n);
  return std::sqrt(
      double{std::fma(gathers.squared_offsets[trace], gathers.slowness[n], vertical * vertical)});
}

struct Reading {
  double value;
  double error;  // of a dot product in any order, with the table's weights or the polynomials'
};

// `step` counts rows of weights from four samples before the trace's start.
Reading read_at(const float* trace, const float* table, std::int64_t step) {
  const float* samples = trace + step / fractions - 4 - 3;
  const float* weights = table + step % fractions * taps;
  if (step % fractions == 0) return {samples[3], 4 * rounding * std::abs(samples[3])};
  double value = 0;
  double size = 0;
#pragma omp simd reduction(+ : value, size)
  for (int tap = 0; tap < taps; ++tap) {
    value += double{weights[tap]} * samples[tap];
    size += std::abs(samples[tap]);
  }
  return {value, 24 * rounding * size};
}

void add_trace(const Gathers& gathers, std::size_t trace, const float* table,
               std::vector<Sum>& sums) {
  const auto step_at = [end = static_cast<double>(gathers.samples) + 3](double place) {
    return static_cast<std::int64_t>(
        std::floor((std::clamp(place, -4.0, end) + 4) * fractions + 0.5));
  };
  const float* samples = gathers.trace(trace);
  const std::size_t mute = gathers.mutes[trace];
  double neighbour = time_at(gathers, trace, mute == 0 ? 1 : mute - 1);
  for (auto n = mute; n < gathers.samples; ++n) {
    const double time = time_at(gathers, trace, n);
    const double ramp = std::min(1.0, static_cast<double>(n - mute + 1) / ramp_samples);
    const double stretch = (n == 0 ? neighbour - time : time - neighbour) * ramp;
    const double stretch_error =
        root_ulps * (ulp(time) + ulp(neighbour)) * ramp + 8 * rounding * std::abs(stretch);
    neighbour = time;
    const double place = time - gathers.start;
    const double reach = root_ulps * ulp(time) + ulp(std::abs(place) + 1);

    const auto nearest = step_at(place);
    auto& sum = sums[n];
    Range term;
    double smallest = INFINITY;
    bool all_zero = true;
    for (auto step = step_at(place - reach), last = step_at(place + reach); step <= last; ++step) {
      const auto [value, error] = read_at(samples, table, step);
      if (step == nearest) {
        sum.value += value * stretch;
        sum.terms += value * stretch != 0 ? 1 : 0;
      }
      // Whatever is subnormal on the way may be flushed.
      const double slack =
          std::abs(value) * stretch_error +
          (error + (error > 0 ? 64.0 * FLT_MIN : 0)) * (std::abs(stretch) + stretch_error) +
          (error > 0 ? FLT_MIN : 0);
      term.include(value * stretch - slack);
      term.include(value * stretch + slack);
      smallest = std::min(smallest, std::abs(value * stretch) - slack);
      all_zero &= error == 0;
    }
    sum.range = {sum.range.low + term.low, sum.range.high + term.high};
    sum.magnitude += std::max(-term.low, term.high);
    sum.fewest_terms += smallest > 0 ? 1 : 0;
    sum.most_terms += all_zero ? 0 : 1;
  }
}

BENCH_VECTORISED void stack_gather(const Gathers& gathers, std::size_t gather, Stack& stack) {
  std::vector<Sum> sums(gathers.samples);
  for (auto trace = gathers.starts[gather]; trace < gathers.starts[gather + 1]; ++trace)
    add_trace(gathers, trace, weight_table().data(), sums);
  for (auto at = gather * gathers.samples; const auto& sum : sums) {
    // One rounding for each addition; the division may be 2.5 ULP off, and we round to store.
    const double slack = (sum.most_terms + 8) * rounding * sum.magnitude +
                         (sum.most_terms > 0 ? 2.0 * sum.most_terms * FLT_MIN : 0);
    Range range;
    for (const int terms : {sum.fewest_terms, sum.most_terms}) {
      range.include((sum.range.low - slack) / std::max(1, terms));
      range.include((sum.range.high + slack) / std::max(1, terms));
    }
    stack.values[at] = static_cast<float>(sum.value / std::max(1, sum.terms));
    stack.lowest[at] = static_cast<float>(range.low);
    stack.highest[at++] = static_cast<float>(range.high);
  }
}

}  // namespace

Stack::Stack(const Gathers& gathers)
    : values((gathers.starts.size() - 1) * gathers.samples),
      lowest(values.size()),
      highest(values.size()) {
  parallel_for(gathers.starts.size() - 1, 1,
               [&](std::size_t gather, std::size_t) { stack_gather(gathers, gather, *this); });
}

}  // namespace bench::nmo
