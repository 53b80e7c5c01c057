#include <array>

#include <fmt/core.h>

#include "harness/support/arithmetic.hpp"
#include "harness/support/parallel.hpp"
#include "kernels/moveout_stack/problem.hpp"

namespace bench::moveout {
namespace {

// A tile's sums, and the parts of the traces being added to them, stay in a core's own cache.
constexpr std::size_t tile_outputs = 32;
constexpr std::size_t tile_samples = 1600;
constexpr std::size_t traces_at_once = 8;

struct Tile {
  std::size_t first_output;
  std::size_t outputs;
  std::size_t first_sample;
  std::size_t samples;
};

template <std::size_t Traces>
void add_traces(const Dimensions& size, const Tile& tile, std::size_t first_trace,
                const float* traces, const std::int32_t* shifts, float* stack) {
  for (auto output = tile.first_output; output < tile.first_output + tile.outputs; ++output) {
    std::array<const float*, Traces> shifted;
    for (std::size_t i = 0; i < Traces; ++i) {
      const auto trace = first_trace + i;
      shifted[i] = traces + trace * size.samples + size.margin() + tile.first_sample +
                   shifts[output * size.traces_in + trace];
    }
    float* const sums = stack + output * size.window() + tile.first_sample;
#pragma omp simd
    for (std::size_t t = 0; t < tile.samples; ++t) {
      float sum = sums[t];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < Traces; ++i) sum += shifted[i][t];
      sums[t] = sum;
    }
  }
}

BENCH_VECTORISED void stack_tile(const Dimensions& size, const Tile& tile, const float* traces,
                                 const std::int32_t* shifts, float* stack) {
  for (std::size_t i = 0; i < tile.outputs; ++i) {
    std::fill_n(stack + (tile.first_output + i) * size.window() + tile.first_sample, tile.samples,
                0);
  }
  std::size_t trace = 0;
  for (; trace + traces_at_once <= size.traces_in; trace += traces_at_once) {
    add_traces<traces_at_once>(size, tile, trace, traces, shifts, stack);
  }
  for (; trace < size.traces_in; ++trace) add_traces<1>(size, tile, trace, traces, shifts, stack);
}

void compute_stack(const Problem& problem, std::span<float> stack) {
  const Realised<float> traces(problem.traces);
  const Realised<std::int32_t> shifts(problem.shifts);
  stack_on_host(problem.size, traces.values(), shifts.values(), stack);
}

}  // namespace

void stack_on_host(const Dimensions& size, std::span<const float> traces,
                   std::span<const std::int32_t> shifts, std::span<float> stack) {
  const auto across = ceil_div(size.traces_out, tile_outputs);
  parallel_for(across * ceil_div(size.window(), tile_samples), 1,
               [&](std::size_t index, std::size_t) {
                 const auto output = index % across * tile_outputs;
                 const auto sample = index / across * tile_samples;
                 const Tile tile{output, std::min(tile_outputs, size.traces_out - output), sample,
                                 std::min(tile_samples, size.window() - sample)};
                 stack_tile(size, tile, traces.data(), shifts.data(), stack.data());
               });
}

Array expected_stack(const Problem& problem) {
  const auto& size = problem.size;
  return reference<float>(fmt::format("moveout-stack {} {} {} {}", problem.name, size.samples,
                                      size.traces_in, size.traces_out),
                          {size.traces_out, size.window()},
                          std::bind_front(compute_stack, problem));
}

}  // namespace bench::moveout
