#include "harness/cases/yardstick.hpp"

#include "harness/support/parallel.hpp"
#include "kernels/vector_add/problem.hpp"

namespace bench::vector_add {
namespace {

// Beyond the cache that these cores may fill.
std::size_t length() {
  return host_cores() > 4 ? 1 << 25 : 1 << 24;
}

BENCH_VECTORISED void add(const float* a, const float* b, std::span<float> sums) {
#pragma omp simd
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = a[i] + b[i];
}

HostJob prepare() {
  const Problem problem(length());
  const auto a = std::make_shared<const Realised<float>>(problem.a);
  const auto b = std::make_shared<const Realised<float>>(problem.b);
  return {{"c", problem.sums},
          3.0 * static_cast<double>(problem.sums.bytes()),
          [=](std::span<std::byte> output) {
            const auto sums = view_as<float>(output);
            parallel_for(sums.size(), 1 << 18, [&](std::size_t begin, std::size_t end) {
              add(&a->values()[begin], &b->values()[begin], sums.subspan(begin, end - begin));
            });
          }};
}

const HostWorkload workload([]() -> Yardstick {
  return {"host/vector-add",
          "Adds two arrays of floats in C++, on all cores.",
          "GB/s",
          HostPart::memory,
          3 * length() * sizeof(float),
          prepare};
});

}  // namespace
}  // namespace bench::vector_add
