#pragma once

#include <string>
#include <vector>

#include "harness/results/run.hpp"

namespace bench {

// "Device 0: NAME (PLATFORM, driver VERSION)".
std::string device_heading(const Device& device);

// The table of one device's results.
std::string device_table(const Run& run, const Device& device);
std::string host_table(const Run& run);

// The line for a failure that belongs to no device.
std::string failure_line(const std::vector<Driver>& drivers, const Result& failure);

// One line for each device, and for each failure outside the devices.
std::string verdicts(const Run& run);

}  // namespace bench
