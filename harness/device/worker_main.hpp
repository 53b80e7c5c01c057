#pragma once

#include <span>

#include "harness/device/platforms.hpp"
#include "harness/protocol/uplink.hpp"

namespace bench {

// The life of a worker, called as PROGRAM [OPTION]... LIBRARY...: loads the driver, lists its
// devices, goes on to `serve` if there is that, and reports whatever is thrown.
[[noreturn]] void worker_main(std::span<char*> arguments,
                              void (*serve)(Uplink&, const Listing&) = nullptr);

}  // namespace bench
