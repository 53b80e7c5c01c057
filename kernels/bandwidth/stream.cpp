#include <cmath>

#include <fmt/core.h>

#include "harness/cases/random.hpp"
#include "harness/support/parallel.hpp"
#include "kernels/streaming/streaming.hpp"

namespace bench {
namespace {

constexpr std::uint32_t seed_a = 6;
constexpr std::uint32_t seed_b = 7;
constexpr float scale = 0.4F;

BENCH_VECTORISED void products(std::size_t first, std::span<float> out) {
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = scale * random_float(seed_a, first + i);
}

BENCH_VECTORISED void triads(std::size_t first, std::span<float> out) {
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] = std::fma(scale, random_float(seed_b, first + i), random_float(seed_a, first + i));
  }
}

BENCH_VECTORISED float block_dot(const streaming::Layout& layout, std::size_t begin,
                                 std::size_t end) {
  const auto width = layout.width();
  const auto vectors_end = end / width * width;
  std::vector<float> lanes(layout.group() * width);
  for (auto first = begin; first < vectors_end; first += lanes.size()) {
    const auto count = std::min(lanes.size(), vectors_end - first);
    for (std::size_t i = 0; i < count; ++i) {
      lanes[i] =
          std::fma(random_float(seed_a, first + i), random_float(seed_b, first + i), lanes[i]);
    }
  }
  std::vector<float> items(layout.group());
  for (std::size_t i = 0; i < lanes.size(); ++i) items[i / width] += lanes[i];
  for (auto i = vectors_end; i < end; ++i) {
    auto& item = items[(i - vectors_end) % items.size()];
    item = std::fma(random_float(seed_a, i), random_float(seed_b, i), item);
  }
  for (auto half = items.size() / 2; half > 0; half /= 2) {
    for (std::size_t i = 0; i < half; ++i) items[i] += items[i + half];
  }
  return items.front();
}

Job mul(Setup& setup) {
  const auto n = setup.size("n");
  Job job;
  streaming::Layout(setup).launch(job, "bandwidth/stream.cl", "mul",
                                  {job.input("a", random_floats(n, seed_a)),
                                   job.output("products", generated<float>({n}, products)), scale});
  streaming::count_traffic(job, n, 2);
  return job;
}

Job triad(Setup& setup) {
  const auto n = setup.size("n");
  Job job;
  streaming::Layout(setup).launch(
      job, "bandwidth/stream.cl", "triad",
      {job.input("a", random_floats(n, seed_a)), job.input("b", random_floats(n, seed_b)),
       job.output("triads", generated<float>({n}, triads)), scale});
  streaming::count_traffic(job, n, 3);
  return job;
}

Job dot(Setup& setup) {
  const auto n = setup.size("n");
  const streaming::Layout layout(setup, /*gpu_steps=*/8);
  Job job;
  layout.launch(
      job, "bandwidth/stream.cl", "dot_product",
      {job.input("a", random_floats(n, seed_a)), job.input("b", random_floats(n, seed_b)),
       job.output("sums", layout.block_results<float>("dot", std::bind_front(block_dot, layout)))});
  streaming::count_traffic(job, n, 2);
  return job;
}

const Workload workload([]() -> std::vector<Case> {
  using streaming::peak_case;
  std::vector cases{
      peak_case("bandwidth/mul", "STREAM's scale: multiplies n floats by a constant.", mul),
      peak_case("bandwidth/triad", "STREAM's triad: a + constant * b.", triad),
      peak_case("bandwidth/dot", "The dot product of two arrays, as one sum for each block.", dot)};
  for (auto& entry : cases) entry.preset = Preset::standard;
  return cases;
});

}  // namespace
}  // namespace bench
