#pragma once

#include <string>
#include <vector>

#include "harness/cases/case.hpp"
#include "harness/planning/case_selection.hpp"
#include "harness/protocol/messages.hpp"

namespace bench {

struct PlannedCase {
  const Case* entry;
  Values sizes;
  Values tuning;  // imposed; empty leaves it to the case
  std::string tuning_source;
  std::string skip_reason;
  bool lacks_feature = false;  // so that the skip leaves nothing unchecked
  bool was_right = false;      // on this model of device, in the run that is being repeated
  SecondOpinion second_opinion;
};

// Why the case cannot fit the device, the machine or this process's limits, or nothing.
std::string shortage(const PlannedCase& planned, const DeviceInfo& device);

// Index into Parameter::tiers.
std::size_t size_tier(const DeviceInfo& device, Preset preset);

// The selected cases at their sizes for `device`. Default sizes drop to a lower tier until they
// fit; sizes that the user asked for and that cannot fit are a UsageError.
std::vector<PlannedCase> plan_cases(const CaseSelection& selection, const Device& device);

}  // namespace bench
