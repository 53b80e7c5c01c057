#pragma once

#include "harness/cases/case.hpp"
#include "harness/protocol/messages.hpp"

namespace bench {

// Does all of a case that is our own code, and calls no driver: prepares each piece, and makes its
// inputs and expected outputs. A crash here is ours.
void rehearse(const Case& entry, const DeviceInfo& device, const Request& request);

}  // namespace bench
