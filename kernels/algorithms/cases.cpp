#include <atomic>
#include <bit>

#include <fmt/core.h>

#include "harness/cases/case.hpp"
#include "harness/cases/random.hpp"
#include "harness/cases/yardstick.hpp"
#include "harness/support/parallel.hpp"

namespace bench {
namespace {

constexpr std::uint32_t seed = 80;

Job reduce(Setup& setup) {
  const auto n = setup.size("length");
  const auto sum =
      reference<std::uint32_t>(fmt::format("reduce {}", n), {1}, [n](std::span<std::uint32_t> out) {
        std::atomic<std::uint32_t> total = 0;
        parallel_for(n, 1 << 20, [&](std::size_t begin, std::size_t end) {
          total += sum_of_random_words(seed, begin, end);
        });
        out[0] = total;
      });
  Job job;
  job.steps = {Call{"reduce", {job.input("words", random_words(n, seed)), job.output("sum", sum)}}};
  job.work = static_cast<double>(n * sizeof(std::uint32_t));
  return job;
}

// A permutation of 0..n-1: a bijection on the next power of two, repeated until it lands below n.
std::size_t shuffled(std::size_t index, std::size_t n) {
  const auto mask = std::bit_ceil(n) - 1;
  const auto shift = std::bit_width(mask) / 2 + 1;
  do {
    for (int round = 0; round < 3; ++round)
      index = ((index ^ index >> shift) * 0x9e3779b1U + 0x7f4a7c15U) & mask;
  } while (index >= n);
  return index;
}

// The keys are made in order, one at random from each equal share of the range, and then shuffled.
struct Keys {
  explicit Keys(std::size_t n) {
    const auto key = [share = (1ULL << 32) / n](std::size_t rank) {
      return rank * share + (random_word(seed, rank) * share >> 32);
    };
    unsorted = by_index<std::uint32_t>({n}, [=](std::size_t i) { return key(shuffled(i, n)); });
    sorted = by_index<std::uint32_t>({n}, key);
  }

  Array unsorted;
  Array sorted;
};

Job sort(Setup& setup) {
  const auto n = setup.size("keys");
  const Keys made(n);
  Job job;
  const auto unsorted = job.input("unsorted", made.unsorted);
  const auto keys = job.output("keys", made.sorted);
  job.before_each = {Copy{unsorted, keys}};
  job.steps = {Call{"sort", {keys}}};
  job.work = static_cast<double>(n);
  return job;
}

HostJob sort_on_host() {
  constexpr std::size_t n = 1 << 16;
  const Keys made(n);
  const auto unsorted = std::make_shared<const Realised<std::uint32_t>>(made.unsorted);
  return {{"keys", made.sorted}, n, [unsorted](std::span<std::byte> output) {
            const auto keys = view_as<std::uint32_t>(output);
            std::ranges::copy(unsorted->values(), keys.begin());
            std::ranges::sort(keys);
          }};
}

const HostWorkload host_workload([]() -> Yardstick {
  return {.name = "host/sort",
          .summary = "Sorts keys on one core: branchy work, as a compiler's and a driver's is.",
          .unit = "Gkey/s",
          .part = HostPart::one_core,
          .prepare = sort_on_host};
});

Case algorithm(const std::string& name, std::string summary, std::string unit, Parameter size,
               Job (*describe)(Setup&)) {
  return {.name = "algorithms/" + name,
          .variant = "boost-compute",
          .summary = std::move(summary),
          .section = Section::library,
          .preset = Preset::standard,
          .unit = std::move(unit),
          .parameters = {std::move(size)},
          .describe = describe};
}

const Workload workload([]() -> std::vector<Case> {
  auto sum = algorithm("reduce", "Boost.Compute's sum of 32-bit words.", "GB/s",
                       {"length", {1 << 24, 1 << 26, 1 << 26, 1 << 27}, 1 << 28}, reduce);
  sum.bound = {Resource::memory};
  const auto sorting =
      algorithm("sort", "Boost.Compute's sort of random 32-bit keys.", "Gkey/s",
                {"keys", {1 << 18, 1 << 20, 1 << 22, 1 << 24}, 1 << 28, /*least=*/16}, sort);
  auto build = build_case("algorithms", sorting, {{"keys", 1 << 16}});
  build.summary = "The first call of algorithms/sort with an empty cache; only the metric cold.";
  build.preset = Preset::full;
  return {sum, sorting, build};
});

}  // namespace
}  // namespace bench
