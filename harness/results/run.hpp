#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/drivers/device_info.hpp"
#include "harness/results/result.hpp"
#include "harness/support/errors.hpp"

namespace bench {

constexpr int run_format_version = 1;

struct Driver {
  std::string library;  // as it was named
  std::string origin;   // what named it
  std::string file;     // what was really loaded
  std::string loader;   // the ICD loader's file
  std::string preload;  // a C++ library of its own without which it would not load
  std::vector<std::string> platforms;
};

struct Device {
  std::size_t index = 0;     // as `bench devices` shows it
  std::size_t driver = 0;    // index into Run::drivers
  std::size_t position = 0;  // among its driver's devices
  DeviceInfo info;

  std::string label() const { return std::to_string(index) + ": " + info.name; }
  std::string driver_label() const { return info.platform + ", driver " + info.driver_version; }
};

struct Host {
  std::string name;
  std::string os;
  std::string kernel;
  std::string cpu;
  unsigned cores = 0;

  std::string label() const;  // "AMD EPYC, 2 cores"
};

// Something about a device that deserves a look, although its figures are right.
struct Caution {
  std::size_t device = 0;  // Device::index
  std::string finding;
  std::string detail;

  bool operator==(const Caution&) const = default;
};

// Everything that run.json holds.
struct Run {
  std::string program_version;
  std::string started;  // UTC, ISO 8601
  double seconds = 0;
  std::string state = "running";  // then "complete" or "interrupted"
  std::vector<std::string> command;
  std::string preset;
  std::size_t rounds = 1;
  Host host;
  std::map<std::string, std::string> environment;
  std::vector<Driver> drivers;
  std::vector<Device> devices;
  std::vector<std::string> notes;
  std::vector<Caution> cautions;   // those that cannot be read from the results
  std::vector<Result> yardsticks;  // of the host itself, with no driver or device
  std::vector<Result> results;
  std::string folder;  // that it was read from; not stored

  // Null for a result that belongs to no device.
  const Device* device_of(const Result& result) const;
  // Null unless it has a figure.
  const Result* yardstick(const std::string& name) const;
  // A result's rate over that of its yardstick.
  std::optional<double> speed_up(const Result& result) const;
};

ExitCode exit_code(const std::vector<Result>& results);

}  // namespace bench
