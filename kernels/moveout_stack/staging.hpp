#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kernels/moveout_stack/tiling.hpp"

// Rewrites a table of shifts for staged.cl.
namespace bench::moveout {

struct StagedTable {
  Staging staging;
  std::size_t earliest;  // the first sample of a trace that any output reads
  std::vector<std::uint32_t> offsets;
};

// Empty where direct.cl is to be used.
std::optional<StagedTable> stage_table(Setup& setup, const Dimensions& size,
                                       std::span<const std::int32_t> shifts);

}  // namespace bench::moveout
