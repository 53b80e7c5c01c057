#pragma once

#include <filesystem>

#include "harness/comparing/baseline.hpp"

namespace bench {

struct FleetFinding : DeviceFinding {
  std::size_t node;
};

// The devices of one model.
struct FleetGroup {
  std::string platform;
  std::string name;
  std::uint32_t compute_units = 0;
  std::string usual_driver;
  std::size_t nodes = 0;
  std::size_t devices = 0;
};

// One case, at one size and tuning, on all the devices of a group.
struct FleetSeries {
  struct Point {
    std::size_t node;
    std::size_t device;  // its place among the node's
    double value;
    double speed;  // against the typical one
    bool slow;
  };
  std::size_t group;
  const Work* work;
  double typical;
  std::vector<Point> points;
};

// What stands out among many machines' runs. It points into its census.
struct Fleet {
  std::vector<FleetGroup> groups;
  std::vector<FleetSeries> series;
  std::vector<FleetFinding> findings;  // worst first

  ExitCode exit_code() const;
  std::string headline(std::size_t nodes) const;
};

// Holds each device against its peers, and against the baseline if there is one.
Fleet assess_fleet(const Census& census, const Criteria& criteria,
                   const Baseline* baseline = nullptr);

}  // namespace bench
