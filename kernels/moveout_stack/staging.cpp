#include "kernels/moveout_stack/staging.hpp"

#include <array>
#include <limits>
#include <mutex>

#include "harness/support/arithmetic.hpp"
#include "harness/support/parallel.hpp"

namespace bench::moveout {
namespace {

struct Tally {
  std::int32_t lowest = std::numeric_limits<std::int32_t>::max();
  std::int32_t highest = std::numeric_limits<std::int32_t>::min();
  std::size_t close_pairs = 0;
};

BENCH_VECTORISED void add_to_tally(const std::int32_t* one, const std::int32_t* other,
                                   std::size_t count, Tally& tally) {
  auto lowest = tally.lowest;
  auto highest = tally.highest;
  std::uint32_t close_pairs = 0;  // as wide as a shift, so that no vector has to be widened
  for (std::size_t i = 0; i < count; ++i) {
    lowest = std::min(lowest, std::min(one[i], other[i]));
    highest = std::max(highest, std::max(one[i], other[i]));
    close_pairs += std::abs(one[i] - other[i]) <= 1 ? 1 : 0;
  }
  tally = {lowest, highest, tally.close_pairs + close_pairs};
}

TableFacts facts_of(const Dimensions& size, std::span<const std::int32_t> shifts) {
  Tally all;
  std::mutex mutex;
  const auto rows_at_once = 2 * ceil_div(1 << 16, size.traces_in);  // even, to part no pair
  parallel_for(size.traces_out, rows_at_once, [&](std::size_t begin, std::size_t end) {
    Tally part;
    for (auto output = begin; output < end; output += 2) {
      const auto next = std::min(output + 1, end - 1);
      add_to_tally(&shifts[output * size.traces_in], &shifts[next * size.traces_in], size.traces_in,
                   part);
    }
    const std::scoped_lock lock(mutex);
    all = {std::min(all.lowest, part.lowest), std::max(all.highest, part.highest),
           all.close_pairs + part.close_pairs};
  });
  const auto pairs = ceil_div(size.traces_out, 2) * size.traces_in;
  return {all.lowest, all.highest,
          static_cast<double>(all.close_pairs) / static_cast<double>(pairs)};
}

// The shifts lie output by output, and the offsets trace by trace. They are turned round in blocks
// that fit the first-level cache, so that memory is read and written in whole lines.
constexpr std::size_t block_traces = 400;
constexpr std::size_t block_words = 16;
using BlockRow = std::array<std::uint32_t, block_traces>;

// One tile's outputs, for up to block_traces traces.
struct Patch {
  const std::int32_t* shifts;
  std::size_t pitch;  // from one output's shifts to the next's
  std::size_t outputs;
  std::size_t traces;
  std::size_t packing;
  BlockRow bias;  // makes an offset of each trace's shift
};

void pack_word(const Patch& patch, std::size_t word, BlockRow& row) {
  using Scales = std::array<std::uint32_t, 3>;
  auto scales = patch.packing == 2 ? Scales{sizeof(float), sizeof(float) << 16, 0}
                                   : Scales{1, radix, radix * radix};
  // An output that does not exist counts for nothing, and any row serves for it.
  std::array<const std::int32_t*, 3> shifts{};
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    const auto output = word * patch.packing + std::min(i, patch.packing - 1);
    if (output >= patch.outputs) scales[i] = 0;
    shifts[i] = patch.shifts + std::min(output, patch.outputs - 1) * patch.pitch;
  }
  const auto all_scales = scales[0] + scales[1] + scales[2];
#pragma omp simd
  for (std::size_t trace = 0; trace < patch.traces; ++trace) {
    row[trace] = scales[0] * shifts[0][trace] + scales[1] * shifts[1][trace] +
                 scales[2] * shifts[2][trace] + all_scales * patch.bias[trace];
  }
}

// Each trace gets `words` words, which is a whole number of vectors.
BENCH_VECTORISED void write_patch(const Patch& patch, std::size_t words, std::uint32_t* offsets) {
  alignas(64) std::array<BlockRow, block_words> block;
  for (std::size_t first = 0; first < words; first += block_words) {
    const auto count = std::min(block_words, words - first);
    for (std::size_t word = 0; word < count; ++word) pack_word(patch, first + word, block[word]);
    for (std::size_t trace = 0; trace < patch.traces; ++trace) {
      for (std::size_t word = 0; word < count; word += vector_words) {
        for (std::size_t i = word; i < word + vector_words; ++i)
          offsets[trace * words + first + i] = block[i][trace];
      }
    }
  }
}

// One thread for each huge page: several that met a fresh one together would each clear their own.
Mapping touched_memory(std::size_t size) {
  constexpr std::size_t page = 4096;
  constexpr std::size_t huge_page = 2 << 20;
  auto memory = Mapping::anonymous(size);
  parallel_for(size, huge_page, [&](std::size_t begin, std::size_t end) {
    for (auto at = begin; at < end; at += page) memory.bytes()[at] = std::byte{0};
  });
  return memory;
}

Mapping offsets_of(const Staging& staging, const Dimensions& size,
                   std::span<const std::int32_t> shifts, std::int32_t lowest) {
  const auto tiles = staging.tile.across_outputs(size);
  const auto tile_outputs = staging.tile.all_outputs();
  const auto words = staging.offset_vectors() * vector_words;
  auto memory = touched_memory(tiles * size.traces_in * words * sizeof(std::uint32_t));
  const auto offsets = view_as<std::uint32_t>(memory.bytes());
  const auto patches = ceil_div(size.traces_in, block_traces);  // of a tile
  parallel_for(tiles * patches, 1, [&](std::size_t index, std::size_t) {
    const auto tile = index / patches;
    const auto first_trace = index % patches * block_traces;
    Patch patch{.shifts = &shifts[tile * tile_outputs * size.traces_in + first_trace],
                .pitch = size.traces_in,
                .outputs = std::min(tile_outputs, size.traces_out - tile * tile_outputs),
                .traces = std::min(block_traces, size.traces_in - first_trace),
                .packing = staging.packing};
    for (std::size_t trace = 0; trace < patch.traces; ++trace) {
      const auto earliest = (first_trace + trace) * size.samples + size.margin() + lowest;
      patch.bias[trace] = earliest % vector_words - lowest;
    }
    write_patch(patch, words, &offsets[(tile * size.traces_in + first_trace) * words]);
  });
  return memory;
}

}  // namespace

std::optional<StagedTable> stage_table(Setup& setup, const Dimensions& size,
                                       std::span<const std::int32_t> shifts) {
  // The kernel counts words of the traces and the table in 32 bits.
  if ((size.samples + size.traces_out + 1024) * size.traces_in >= 1ULL << 31) return std::nullopt;
  // The layout depends on all of the table, which therefore takes two passes.
  const auto facts = facts_of(size, shifts);
  const auto staging = choose_staging(setup, size, facts);
  if (!staging) return std::nullopt;
  return StagedTable{*staging, size.margin() + facts.lowest,
                     offsets_of(*staging, size, shifts, facts.lowest)};
}

}  // namespace bench::moveout
