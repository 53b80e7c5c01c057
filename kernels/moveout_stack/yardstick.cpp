#include "harness/cases/yardstick.hpp"

#include "harness/support/parallel.hpp"
#include "kernels/moveout_stack/problem.hpp"

namespace bench::moveout {
namespace {

HostJob prepare() {
  const Dimensions size{.samples = 8000, .traces_in = 128, .traces_out = 64UL * host_cores()};
  const auto problem = random_problem(size);
  const auto traces = std::make_shared<const Realised<float>>(problem.traces);
  const auto shifts = std::make_shared<const Realised<std::int32_t>>(problem.shifts);
  // What is timed is the kernels' reference, so it is held against the bare definition.
  std::vector<float> stack(size.traces_out * size.window());
  parallel_for(size.traces_out, 1, [&](std::size_t output, std::size_t) {
    float* const sums = &stack[output * size.window()];
    for (std::size_t trace = 0; trace < size.traces_in; ++trace) {
      const float* shifted = &traces->values()[trace * size.samples + size.margin()] +
                             shifts->values()[output * size.traces_in + trace];
      std::transform(sums, sums + size.window(), shifted, sums, std::plus());
    }
  });
  return {{"stack", array_of(std::move(stack))},
          static_cast<double>(size.adds()),
          [=](std::span<std::byte> output) {
            stack_on_host(size, traces->values(), shifts->values(), view_as<float>(output));
          }};
}

const HostWorkload workload([]() -> Yardstick {
  return {.name = "host/moveout-stack",
          .summary = "The sums of moveout-stack/random in tiled, vectorised C++, on all cores.",
          .unit = "Gadd/s",
          .prepare = prepare};
});

}  // namespace
}  // namespace bench::moveout
