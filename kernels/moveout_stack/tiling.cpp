#include "kernels/moveout_stack/tiling.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "harness/support/arithmetic.hpp"

// The costs here were fitted to the times of 380 tilings on an NVIDIA H100. They are for one input
// trace, in cycles of a compute unit that loads a row's words in each.
namespace bench::moveout {
namespace {

constexpr std::size_t vector_bytes = 16;
constexpr std::size_t most_fetches = 4;
constexpr std::size_t largest_slot = 65536 / vector_bytes;  // offsets have 16 bits
constexpr std::size_t longest_stage = 16;
constexpr std::size_t most_rows = 32;

// A compute unit has four parts, each with so many registers for a lane of its rows.
constexpr std::size_t unit_parts = 4;
constexpr std::size_t part_registers = 512;
constexpr std::size_t register_step = 8;
constexpr std::size_t most_resident = 4;  // groups, by their local memory

// Outputs and run. Large ones stage least for each add; small ones make more groups.
constexpr std::array<std::pair<std::size_t, std::size_t>, 20> item_shapes{
    {{12, 8}, {12, 6}, {12, 4}, {8, 10}, {8, 8},  {8, 6},  {8, 4},  {4, 12}, {4, 10}, {4, 8},
     {4, 6},  {4, 4},  {4, 2},  {4, 17}, {4, 15}, {4, 13}, {4, 11}, {4, 9},  {4, 7},  {4, 5}}};

std::vector<std::size_t> counting(std::size_t first, std::size_t last) {
  std::vector<std::size_t> values(last - first + 1);
  std::iota(values.begin(), values.end(), first);
  return values;
}

// How many loads of a whole row each compute unit has to make of each trace.
std::size_t loads_per_unit(const Setup& setup, const Dimensions& size) {
  return ceil_div(size.traces_out * ceil_div(size.window(), lanes), setup.device().units());
}

std::size_t fetches(const Staging& staging) {
  return ceil_div(staging.batch * staging.slot(), staging.tile.group());
}

// How many groups a compute unit has the registers for.
std::size_t resident_groups(const Staging& staging) {
  const auto& tile = staging.tile;
  const auto overlapped = staging.paired() && staging.batch > 1 ? 5 * tile.run / 4 : 0;
  const auto registers = tile.outputs * tile.run + 20 + 6 * fetches(staging) + overlapped;
  return std::min(most_resident,
                  part_registers / round_up(registers, register_step) * unit_parts / tile.rows);
}

bool packs_three(const Tile& tile, const TableFacts& facts) {
  return tile.outputs % 6 == 0 && facts.span() + vector_words <= radix;
}

// With a stage of 0 if it does not fit the device.
Staging staging_of(const Setup& setup, const TableFacts& facts, const Tile& tile,
                   std::size_t packing, std::size_t batch, std::size_t stage) {
  constexpr std::size_t kept_for_driver = 256;
  // A stretch starts at a whole vector, up to three samples early.
  Staging staging{tile, ceil_div(tile.samples() + facts.span() + vector_words - 1, vector_words),
                  packing, batch};
  const auto memory = setup.device().local_memory;
  if (!setup.takes_group(tile.group()) || memory <= kept_for_driver) return staging;
  if (staging.slot() > largest_slot || fetches(staging) > most_fetches) return staging;
  const auto batches = (memory - kept_for_driver) / (batch * staging.slot() * vector_bytes);
  staging.stage = std::min(batches / 2, ceil_div(stage, batch)) * batch;
  if (staging.local_batches() > batches) staging.stage = 0;
  return staging;
}

double staged_cost(const Staging& staging, const TableFacts& facts, std::size_t groups) {
  const auto real = [](std::size_t count) { return static_cast<double>(count); };
  const auto run = real(staging.tile.run);
  const auto batch = real(staging.batch);
  const double slot_loads = real(staging.slot() * vector_words) / lanes;
  const double pair = staging.paired() ? 2 * run + 2 - facts.close_pairs * (run - 1) : 2 * run;
  const double row = pair * real(staging.tile.outputs) / 2 + 1 + 1.2 * real(fetches(staging));
  const double group = row * real(staging.tile.rows) + 1.5 * slot_loads;
  const double branching = staging.paired() ? 80 : 0;
  const double stalls = 1.5 * row + branching + 150 / real(staging.stage) + 20 / batch;
  const auto together = [&](std::size_t count) {
    const double fetching = 400 / batch + 3.2 * real(count) * slot_loads;
    return count == 0 ? 0 : std::max(real(count) * group + stalls, fetching);
  };
  const auto resident = resident_groups(staging);
  return real(groups / resident) * together(resident) + together(groups % resident);
}

// At best. Only with much work are its tiles large enough to be served by the unit's own cache.
double direct_cost(std::size_t loads) {
  return static_cast<double>(loads) * (loads > 1024 ? 1.7 : 3);
}

// Empty where direct.cl is cheaper.
std::optional<Staging> cheapest_staging(const Setup& setup, const Dimensions& size,
                                        const TableFacts& facts) {
  std::optional<Staging> best;
  double lowest = direct_cost(loads_per_unit(setup, size));
  for (const auto& [outputs, run] : item_shapes) {
    for (std::size_t rows = 4; rows <= most_rows; ++rows) {
      for (const std::size_t batch : {4, 2, 1}) {
        const Tile tile{rows, outputs, run};
        const auto staging =
            staging_of(setup, facts, tile, packs_three(tile, facts) ? 3 : 2, batch, longest_stage);
        if (staging.stage == 0 || resident_groups(staging) == 0) continue;
        const double cost =
            staged_cost(staging, facts, ceil_div(tile.groups(size), setup.device().units()));
        if (cost >= lowest) continue;
        best = staging;
        lowest = cost;
      }
    }
  }
  return best;
}

}  // namespace

std::size_t Tile::across_outputs(const Dimensions& size) const {
  return ceil_div(size.traces_out, all_outputs());
}

std::size_t Tile::across_samples(const Dimensions& size) const {
  return ceil_div(size.window(), samples());
}

std::size_t Staging::offset_vectors() const {
  return ceil_div(tile.all_outputs() / packing, vector_words);
}

// Two stages, whose room serves at the end for a paired tile to exchange its sums.
std::size_t Staging::local_batches() const {
  const auto exchanged = paired() ? tile.group() * tile.run / vector_words : 0;
  return std::max(2 * stage / batch, ceil_div(exchanged, batch * slot()));
}

std::size_t Staging::register_limit() const {
  const auto rows = std::max<std::size_t>(1, resident_groups(*this)) * tile.rows;
  return std::min<std::size_t>(
      255, part_registers / ceil_div(rows, unit_parts) / register_step * register_step);
}

std::optional<Staging> choose_staging(Setup& setup, const Dimensions& size,
                                      const TableFacts& facts) {
  const auto cheapest = cheapest_staging(setup, size, facts);
  if (setup.tune("staged", cheapest ? 1 : 0, {0, 1}) == 0) return std::nullopt;

  const auto preferred = cheapest.value_or(Staging{.tile = {4, 4, 2}, .batch = 1});
  const Tile tile{setup.tune("rows", preferred.tile.rows, counting(4, most_rows)),
                  setup.tune("outputs", preferred.tile.outputs, {4, 8, 12, 16, 20, 24}),
                  setup.tune("run", preferred.tile.run, counting(2, 25))};
  const auto packing = packs_three(tile, facts) ? setup.tune("packing", 3, {2, 3}) : 2;
  const auto batch = setup.tune("batch", preferred.batch, {1, 2, 4});
  auto staging = staging_of(setup, facts, tile, packing, batch,
                            setup.tune("stage", longest_stage, {1, 2, 3, 4, 8, 16}));
  if (staging.stage == 0) return std::nullopt;
  // With little else to fill its stalls, a short stage gains from overlapping its traces.
  const bool overlaps = tile.outputs >= 12 && staging.stage <= 3;
  staging.unroll = setup.tune("unroll", overlaps ? staging.stage : batch, {1, 2, 3, 4});
  return staging;
}

// The more sums a group holds, the more of its loads hit the cache. But every unit needs work, and
// rows enough to hide the latency of those that miss.
Tile choose_direct_tile(Setup& setup, const Dimensions& size) {
  const auto loads = loads_per_unit(setup, size);
  const bool large = loads >= 4096 && size.traces_out >= 56;  // nearly two outputs for each row
  const auto long_enough = large ? 20 : std::clamp<std::size_t>(std::bit_floor(loads / 40), 1, 16);
  const auto run = std::min(std::max<std::size_t>(1, size.window() / lanes),
                            setup.tune("direct-run", long_enough, {1, 2, 4, 8, 12, 16, 20, 32}));
  const auto outputs = setup.tune("direct-outputs", large ? 2 : 1, doublings(1, 4));
  const auto wanted_items = lanes * (run == 1 ? 1 : std::min(most_rows, 2 * run));
  const auto most = ceil_div(setup.group_within_limit(wanted_items), lanes);
  // As even as can be, so that the last group is not nearly empty.
  const auto all_rows = ceil_div(size.traces_out, outputs);
  const auto rows = ceil_div(all_rows, ceil_div(all_rows, most));
  return {setup.tune("direct-rows", rows, counting(1, most_rows)), outputs, run};
}

}  // namespace bench::moveout
