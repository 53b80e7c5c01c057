#include "harness/cases/yardstick.hpp"

#include "harness/support/parallel.hpp"
#include "kernels/mandelbrot/reference.hpp"

namespace bench::mandelbrot {
namespace {

HostJob prepare() {
  const View<float> view{.width = 256, .height = 64 * host_cores(), .limit = 4096};
  std::vector<std::uint32_t> counts(std::size_t{view.width} * view.height);
  compute_counts(view, Cycles::skipped, counts);
  return {{"counts", array_of(counts)},
          total_steps(std::as_bytes(std::span(counts))),
          [view](std::span<std::byte> output) {
            compute_counts(view, Cycles::followed, view_as<std::uint32_t>(output));
          }};
}

const HostWorkload workload([]() -> Yardstick {
  return {.name = "host/mandelbrot",
          .summary = "The steps of mandelbrot/f32 in vectorised C++, on all cores.",
          .unit = "Giter/s",
          .prepare = prepare};
});

}  // namespace
}  // namespace bench::mandelbrot
