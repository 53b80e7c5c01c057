#include <fmt/core.h>

#include "harness/cases/random.hpp"
#include "kernels/numerics/screen.hpp"

namespace bench::numerics {
namespace {

constexpr std::uint32_t seed = 40;

Job barriers(Setup& setup) {
  constexpr std::uint32_t rounds = 5;
  const auto group = setup.group_within_limit(256);
  const auto n = 7 * group;
  const auto expected = [=](std::size_t index) {
    const auto pattern = index / n;
    const auto item = index % group;
    const auto first = index % n - item;
    std::uint32_t value = 0;
    if (pattern < 2) {
      for (std::size_t i = 0; i < (pattern == 0 ? group : item + 1); ++i)
        value += random_word(seed, first + i);
      return value;
    }
    value = random_word(seed, first + (item + rounds) % group);
    for (std::uint32_t round = 0; round < rounds; ++round) value = 3 * value + 1;
    return value;
  };
  Job job;
  job.program.add_files({"numerics/barriers.cl"});
  job.program.define("GROUP", group);
  const auto words = job.input("words", random_words(n, seed));
  const auto results = job.output("results", by_index<std::uint32_t>({3, n}, expected));
  job.buffers[results.index].explain = [n](const Mismatch& mismatch) {
    constexpr std::array patterns{"tree sum", "running sum", "ring"};
    return fmt::format("the {} gave {}, not {}, in item {}", patterns.at(mismatch.index / n),
                       mismatch.found_text, mismatch.expected_text, mismatch.index % n);
  };
  job.steps = {Launch{"barriers", {words, results, rounds}, {n}, {group}}};
  return job;
}

Job atomics(Setup& setup) {
  constexpr std::uint32_t n = 8192;
  constexpr std::uint32_t bins = 16;
  constexpr std::uint32_t swappers_apart = 61;  // each retries once for every other
  constexpr std::array names{
      "atomic_add", "atomic_max", "atomic_xor", "atomic_cmpxchg", "atomic_inc's old value",
      "atomic_inc"};
  std::vector<std::uint32_t> totals(names.size() + bins);
  for (std::uint32_t i = 0; i < n; ++i) {
    const auto word = random_word(seed, i);
    totals[0] += word;
    totals[1] = std::max(totals[1], word);
    totals[2] ^= word;
    totals[3] += i % swappers_apart == 0 ? word : 0;
    totals[4] += i * i;
    ++totals[5];
    ++totals[names.size() + word % bins];
  }
  Job job;
  job.program.add_files({"numerics/atomics.cl"});
  job.program.define("BINS", bins);
  job.program.define("SWAPPERS_APART", swappers_apart);
  const auto words = job.input("words", random_words(n, seed));
  const auto output = job.output("totals", array_of(totals));
  job.buffers[output.index].explain = [=](const Mismatch& mismatch) {
    return fmt::format(
        "{} gave {}, not {}",
        mismatch.index < names.size() ? names.at(mismatch.index) : "local atomic_inc",
        mismatch.found_text, mismatch.expected_text);
  };
  job.steps = {Launch{"clear", {output}, {totals.size()}},
               Launch{"atomics", {words, output}, {n}, {setup.group_within_limit(128)}}};
  return job;
}

Job long_loop(Setup& /*setup*/) {
  constexpr std::uint32_t turns = 1100000;
  Job job;
  job.program.add_files({"numerics/long_loop.cl"});
  const auto count = job.output("count", array_of<std::uint32_t>({turns}));
  job.buffers[count.index].explain = [](const Mismatch& mismatch) {
    return fmt::format("a loop of {} turns ended after {}", mismatch.expected_text,
                       mismatch.found_text);
  };
  job.steps = {Launch{"long_loop", {count, turns}, {1}, {1}}};
  return job;
}

constexpr std::size_t large_words = (1ULL << 30) + (1 << 24);

Job large_offsets(Setup& /*setup*/) {
  constexpr std::size_t n = large_words;
  constexpr std::size_t picks = 4096;
  constexpr std::uint64_t stride = (n - 1) / (picks - 1);
  Job job;
  job.program.add_files({"numerics/large_offsets.cl"});
  const auto words = job.output("words", by_index<std::uint32_t>({n}, std::identity()));
  const auto gathered = job.output(
      "gathered", by_index<std::uint32_t>({picks}, [](std::size_t i) { return i * stride; }));
  job.steps = {Launch{"number_words", {words}, {n / 4}},
               Launch{"gather_words", {words, gathered, stride}, {picks}}};
  return job;
}

const Workload workload([]() -> std::vector<Case> {
  auto offsets = numerics_case("large-offsets", "Kernels write and read past 4 GiB in one buffer.",
                               large_offsets);
  offsets.preset = Preset::full;
  offsets.unsupported = [](const DeviceInfo& device) {
    return device.max_allocation > large_words * sizeof(std::uint32_t)
               ? ""
               : "the device takes no buffer of over 4 GiB";
  };
  return {numerics_case("barriers", "Barriers in loops: a local reduction, a scan and a ring.",
                        barriers),
          numerics_case("atomics", "Global and local atomics under contention.", atomics),
          numerics_case("long-loop", "A loop of a million turns runs to its end.", long_loop),
          offsets};
});

}  // namespace
}  // namespace bench::numerics
