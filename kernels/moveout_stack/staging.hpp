#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "harness/support/mapping.hpp"
#include "kernels/moveout_stack/tiling.hpp"

// Rewrites a table of shifts for staged.cl.
namespace bench::moveout {

struct StagedTable {
  Staging staging;
  std::size_t earliest;  // the first sample of a trace that any output reads
  Mapping offsets;       // words of 32 bits
};

// Empty where direct.cl is to be used.
std::optional<StagedTable> stage_table(Setup& setup, const Dimensions& size,
                                       std::span<const std::int32_t> shifts);

}  // namespace bench::moveout
