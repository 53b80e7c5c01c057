#include <bit>

#include "harness/cases/case.hpp"
#include "harness/cases/random.hpp"

namespace bench {
namespace {

constexpr std::size_t node_words = 32;
constexpr std::size_t node_bytes = node_words * sizeof(std::uint32_t);
constexpr std::uint32_t hops = 1 << 15;
constexpr std::uint32_t seed = 9;

// A linear congruence of full period: one cycle through a power of two of nodes.
std::uint32_t next_node(std::size_t node, std::size_t nodes) {
  return static_cast<std::uint32_t>((node * 1664525 + 1013904223) & (nodes - 1));
}

Job chase(Setup& setup) {
  const auto nodes = setup.settle("bytes", std::bit_floor(setup.size("bytes"))) / node_bytes;
  std::uint32_t trail = 0;
  for (std::uint32_t hop = 0, node = 0; hop < hops; ++hop) {
    node = next_node(node, nodes);
    trail = 31 * trail + node;
  }
  Job job;
  job.program.add_files({"pointer_chase/chase.cl"});
  job.program.define("NODE_WORDS", node_words);
  const auto chain = job.input(
      "nodes", by_index<std::uint32_t>({nodes, node_words}, [nodes](std::size_t i) {
        return i % node_words == 0 ? next_node(i / node_words, nodes) : random_word(seed, i);
      }));
  const auto end = job.output("trail", array_of<std::uint32_t>({trail}));
  const auto each = std::min<std::size_t>(nodes, 64);
  const auto sums =
      job.output("sums", by_index<std::uint32_t>({nodes / each}, [=](std::size_t item) {
                   std::uint32_t sum = 0;
                   for (auto node = item * each; node < (item + 1) * each; ++node)
                     sum += random_word(seed, node * node_words + 1);
                   return sum;
                 }));
  job.before_each = {
      Launch{"touch", {chain, sums, static_cast<std::uint32_t>(each)}, {nodes / each}}};
  job.steps = {Launch{"chase", {chain, end, hops}, {1}, {1}}};
  job.work = hops;
  return job;
}

const Workload workload([]() -> std::vector<Case> {
  return {{.name = "curve/latency",
           .summary = "The time of one dependent load against the size of the working set.",
           .section = Section::curve,
           .method = Method::latency,
           .preset = Preset::full,
           .unit = "us",
           .parameters =
               {{"bytes", {128 << 20, 512 << 20, 512 << 20, 1 << 30}, 1ULL << 37, 2 * node_bytes}},
           .sweep = {"bytes", 16 << 10},
           .describe = chase}};
});

}  // namespace
}  // namespace bench
