#include "kernels/streaming/streaming.hpp"

#include <bit>

#include "harness/support/arithmetic.hpp"

namespace bench::streaming {
namespace {

constexpr std::size_t fewest_default_words = 1 << 25;
constexpr std::size_t most_cached_words = 1 << 21;

}  // namespace

Case memory_case(std::string name, std::string summary) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .section = Section::memory,
          .unit = "GB/s",
          .bound = {Resource::memory},
          .parameters = {{"n", {fewest_default_words, 1 << 27, 1 << 27, 1 << 28}, 1ULL << 36}}};
}

Case peak_case(std::string name, std::string summary, Job (*describe)(Setup&)) {
  auto peak = memory_case(std::move(name), std::move(summary)).as("tuned", describe);
  peak.bound.measures_it = true;
  return peak;
}

void count_traffic(Job& job, std::size_t n, std::size_t arrays) {
  job.work = static_cast<double>(arrays * n * sizeof(std::uint32_t));
  if (n < fewest_default_words) job.note = "small enough to be served by a cache";
}

Layout::Layout(Setup& setup, std::size_t gpu_steps) : n_(setup.size("n")) {
  const bool cpu = setup.device().likes_few_items();
  group_ = setup.tune("group", cpu ? 1 : setup.group_within_limit(256), doublings(1, 1024));
  // A small array still gives every core several blocks, and stays in the cache.
  const auto share = n_ / 16 / 4 / setup.device().units();
  const auto cpu_steps = std::clamp<std::size_t>(std::bit_floor(share), 64, 4096);
  steps_ = setup.tune("steps", cpu ? cpu_steps : gpu_steps, doublings(1, 65536));
  width_ = setup.tune("width", cpu ? 16 : 4, doublings(2, 16));
  bypass_cache_ = setup.tune("bypass-cache", cpu && n_ > most_cached_words ? 1 : 0, {0, 1});
}

std::size_t Layout::blocks() const {
  return ceil_div(n_, block_words());
}

void Layout::launch(Job& job, std::string_view file, std::string kernel,
                    std::vector<Argument> arguments) const {
  job.program.add_files({"common/macros.cl", "streaming/streaming.cl", file});
  job.program.define("GROUP", group_);
  job.program.define("STEPS", steps_);
  job.program.define("WIDTH", width_);
  job.program.define("BYPASS_CACHE", bypass_cache_);
  arguments.emplace_back(std::uint64_t{n_});
  job.steps = {Launch{std::move(kernel), std::move(arguments), {blocks() * group_}, {group_}}};
}

}  // namespace bench::streaming
