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
  auto [lowest, highest, close_pairs] = tally;
  for (std::size_t i = 0; i < count; ++i) {
    lowest = std::min(lowest, std::min(one[i], other[i]));
    highest = std::max(highest, std::max(one[i], other[i]));
    close_pairs += std::abs(one[i] - other[i]) <= 1 ? 1 : 0;
  }
  tally = {lowest, highest, close_pairs};
}

TableFacts facts_of(const Dimensions& size, std::span<const std::int32_t> shifts) {
  Tally all;
  std::mutex mutex;
  parallel_for(size.traces_out, 256, [&](std::size_t begin, std::size_t end) {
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

void write_offsets(StagedTable& table, const Dimensions& size, std::span<const std::int32_t> shifts,
                   std::int32_t lowest) {
  const auto tile_outputs = table.staging.tile.all_outputs();
  const auto words = table.staging.offset_vectors() * vector_words;
  const auto entries = ceil_div(size.traces_out, tile_outputs) * size.traces_in;
  const auto packing = table.staging.packing;
  const auto scales = packing == 2 ? std::array<std::size_t, 3>{sizeof(float), sizeof(float) << 16}
                                   : std::array<std::size_t, 3>{1, radix, radix * radix};
  table.offsets.resize(entries * words);
  parallel_for(entries, 256, [&](std::size_t begin, std::size_t end) {
    for (auto entry = begin; entry < end; ++entry) {
      const auto trace = entry % size.traces_in;
      const auto first_output = entry / size.traces_in * tile_outputs;
      const auto misalignment = (trace * size.samples + table.earliest) % vector_words;
      for (std::size_t i = 0; i < std::min(tile_outputs, size.traces_out - first_output); ++i) {
        const auto offset =
            misalignment + (shifts[(first_output + i) * size.traces_in + trace] - lowest);
        table.offsets[entry * words + i / packing] += offset * scales.at(i % packing);
      }
    }
  });
}

}  // namespace

std::optional<StagedTable> stage_table(Setup& setup, const Dimensions& size,
                                       std::span<const std::int32_t> shifts) {
  // The kernel counts words of the traces and the table in 32 bits.
  if ((size.samples + size.traces_out + 1024) * size.traces_in >= 1ULL << 31) return std::nullopt;
  const auto facts = facts_of(size, shifts);
  const auto staging = choose_staging(setup, size, facts);
  if (!staging) return std::nullopt;
  StagedTable table{*staging, size.margin() + facts.lowest};
  write_offsets(table, size, shifts, facts.lowest);
  return table;
}

}  // namespace bench::moveout
