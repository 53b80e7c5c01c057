#include <bit>

#include <fmt/core.h>

#include "harness/cases/random.hpp"
#include "harness/support/parallel.hpp"
#include "kernels/bandwidth/scramble.cl"
#include "kernels/streaming/streaming.hpp"

namespace bench {
namespace {

constexpr std::uint32_t seed = 3;

std::uint32_t sum_of_words(std::size_t words, std::size_t begin, std::size_t end) {
  std::uint32_t sum = 0;
  while (begin < end) {
    const auto count = std::min(end - begin, words - begin % words);
    sum += sum_of_random_words(seed, begin % words, begin % words + count);
    begin += count;
  }
  return sum;
}

BENCH_VECTORISED void written_words(std::size_t first, std::span<std::uint32_t> words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    auto word = static_cast<std::uint32_t>(first + i);
    SCRAMBLE(word);
    words[i] = word;
  }
}

void launch(Job& job, const streaming::Layout& layout, std::string kernel,
            std::vector<Argument> arguments) {
  job.program.add_files({"bandwidth/scramble.cl"});
  layout.launch(job, "bandwidth/bandwidth.cl", std::move(kernel), std::move(arguments));
}

// Reads n words from an array of `words`, going round it again if that is shorter.
Job read_round(const Setup& setup, const streaming::Layout& layout, std::size_t words) {
  const auto n = setup.size("n");
  const std::uint64_t wrap = words < n ? words - 1 : ~0ULL;
  const auto sums = layout.block_results<std::uint32_t>(fmt::format("sums of {}", words),
                                                        std::bind_front(sum_of_words, words));
  Job job;
  launch(job, layout, "read_words",
         {job.input("words", random_words(words, seed)), job.output("sums", sums), wrap});
  streaming::count_traffic(job, n, 1);
  return job;
}

Job read_words(Setup& setup) {
  return read_round(setup, streaming::Layout(setup, /*gpu_steps=*/8), setup.size("n"));
}

constexpr std::size_t widest_vector = 16;
constexpr std::size_t word_bytes = sizeof(std::uint32_t);

// No more can be at work than the n words that are read.
Job read_working_set(Setup& setup) {
  const auto bytes = std::bit_floor(std::min(setup.size("bytes"), setup.size("n") * word_bytes));
  return read_round(setup, streaming::Layout(setup, /*gpu_steps=*/32),
                    setup.settle("bytes", bytes) / word_bytes);
}

Job write_words(Setup& setup) {
  const auto n = setup.size("n");
  Job job;
  launch(job, streaming::Layout(setup), "write_words",
         {job.output("words", generated<std::uint32_t>({n}, written_words))});
  streaming::count_traffic(job, n, 1);
  return job;
}

Job copy_words(Setup& setup) {
  const auto n = setup.size("n");
  const auto words = random_words(n, seed);
  Job job;
  launch(job, streaming::Layout(setup), "copy_words",
         {job.input("source", words), job.output("copy", words)});
  streaming::count_traffic(job, n, 2);
  return job;
}

Case working_set_curve() {
  auto curve = streaming::memory_case("curve/bandwidth",
                                      "Read bandwidth against the size of the working set.")
                   .as("", read_working_set);
  curve.section = Section::curve;
  curve.preset = Preset::full;
  curve.bound = {};
  curve.parameters.front().least = widest_vector;
  curve.parameters.push_back({"bytes",
                              {128 << 20, 512 << 20, 512 << 20, 1 << 30},
                              1ULL << 38,
                              widest_vector * word_bytes});
  curve.sweep = {"bytes", 16 << 10};
  return curve;
}

const Workload workload([]() -> std::vector<Case> {
  using streaming::peak_case;
  const auto read = peak_case("bandwidth/read",
                              "Reads n 32-bit words of device memory, and sums them.", read_words);
  return {
      read,
      peak_case("bandwidth/write", "Writes n incompressible words to device memory.", write_words),
      peak_case("bandwidth/copy", "Copies n words within device memory, in a kernel.", copy_words),
      working_set_curve(), build_case("bandwidth", read, {{"n", 100000}})};
});

}  // namespace
}  // namespace bench
