#pragma once

#include <optional>
#include <vector>

#include "harness/results/run.hpp"

// The runs of known good devices that come with bench.
namespace bench {

struct ReferenceDevice {
  const Run* run = nullptr;  // null where none is of the model
  const Device* device = nullptr;

  // Only a figure at the same sizes tells what is normal.
  std::optional<double> median_of(const Result& ours) const;
};

ReferenceDevice reference_for(const Device& device);

// If a figure that the device alone sets is well below that of its model's reference run.
std::optional<Caution> shortfall_against_reference(const Run& run, const Device& device);

}  // namespace bench
