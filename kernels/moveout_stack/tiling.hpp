#pragma once

#include <cstdint>
#include <optional>

#include "harness/cases/setup.hpp"
#include "kernels/moveout_stack/problem.hpp"

// How the GPU kernels cut a problem into work-groups. staged.cl explains the terms.
namespace bench::moveout {

constexpr std::size_t lanes = 32;
constexpr std::size_t vector_words = 4;
constexpr std::size_t radix = 1625;  // the largest whose cube fits a word

struct Tile {
  std::size_t rows;
  std::size_t outputs;
  std::size_t run;

  std::size_t group() const { return rows * lanes; }
  std::size_t all_outputs() const { return rows * outputs; }
  std::size_t samples() const { return run * lanes; }
  std::size_t across_outputs(const Dimensions& size) const;
  std::size_t across_samples(const Dimensions& size) const;
  std::size_t groups(const Dimensions& size) const {
    return across_outputs(size) * across_samples(size);
  }
};

struct TableFacts {
  std::int32_t lowest;
  std::int32_t highest;
  double close_pairs;  // the share of even outputs' shifts that are within one of the next output's

  std::size_t span() const { return highest - lowest; }
};

// All that staged.cl is built with.
struct Staging {
  Tile tile;
  std::size_t stretch;
  std::size_t packing;
  std::size_t batch;
  std::size_t stage = 0;
  std::size_t unroll = 1;

  bool paired() const { return tile.run % 2 == 1; }
  std::size_t offset_vectors() const;
  std::size_t slot() const { return stretch + offset_vectors(); }
  std::size_t local_batches() const;
  // The most that an item may use, if as many groups are to share a compute unit as were planned.
  std::size_t register_limit() const;
};

// Empty where no staging fits the device, or where direct.cl would be faster.
std::optional<Staging> choose_staging(Setup& setup, const Dimensions& size,
                                      const TableFacts& facts);

Tile choose_direct_tile(Setup& setup, const Dimensions& size);

}  // namespace bench::moveout
