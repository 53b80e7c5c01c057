#include "kernels/vector_add/problem.hpp"

#include "harness/cases/random.hpp"
#include "harness/support/parallel.hpp"

namespace bench::vector_add {
namespace {

constexpr std::uint32_t seed_a = 1;
constexpr std::uint32_t seed_b = 2;

BENCH_VECTORISED void expected_sums(std::size_t first, std::span<float> sums) {
  for (std::size_t i = 0; i < sums.size(); ++i) {
    sums[i] = random_float(seed_a, first + i) + random_float(seed_b, first + i);
  }
}

}  // namespace

Problem::Problem(std::size_t n)
    : a(random_floats(n, seed_a)),
      b(random_floats(n, seed_b)),
      sums(generated<float>({n}, expected_sums)) {}

}  // namespace bench::vector_add
