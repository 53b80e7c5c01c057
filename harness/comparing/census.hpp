#pragma once

#include <filesystem>
#include <set>

#include "harness/comparing/noise.hpp"

namespace bench {

// What a figure is of. Only figures of equal work can be held against each other.
struct Work {
  std::string label;
  std::string unit;
  std::string params;
  std::string program;  // its kernel, tuning and build options
  bool is_verified = true;
  bool is_point = false;  // of a curve

  std::string name() const;
  std::string title() const;  // with the sizes of a point
  auto operator<=>(const Work&) const = default;
};

// Devices of one model should be equally fast. Cards that share a name may differ in compute units.
struct Model {
  std::string platform;
  std::string name;  // for a CPU the host's processor, which each version of a driver names anew
  std::uint32_t compute_units = 0;
  std::size_t ordinal = 0;  // among the differently named CPU devices of one driver

  auto operator<=>(const Model&) const = default;
};

// The little of a run that a fleet needs, so that thousands fit in memory.
struct Node {
  struct Member {
    std::string label;
    std::string pci_address;
    Model model;
    std::string name;
    std::string type;
    std::string driver_version;
    std::uint64_t memory = 0;
    // The most that was read; 0 if nothing was.
    double link_width = 0;
    double link_generation = 0;
    double temperature_c = 0;
    std::set<std::string> slowed_by;  // heat or a power brake
    std::vector<std::pair<const Work*, Figure>> figures;
    std::map<std::string_view, Status> cases;  // by label
    std::vector<std::string> wrong;            // "CASE: DETAIL"
    std::vector<std::string> failed;

    bool is_cpu() const { return type == "cpu"; }
  };
  std::filesystem::path path;
  std::string name;  // the host's or, where several runs have that, the path
  std::string host;
  std::string cpu;
  std::string started;
  std::string damage;                 // why the run cannot be read
  std::vector<std::string> failures;  // outside the devices
  std::vector<Member> devices;
};

class Census {
 public:
  explicit Census(const std::vector<std::filesystem::path>& runs = {});
  Census(const Census&) = delete;
  Census& operator=(const Census&) = delete;
  ~Census() = default;

  const std::vector<Node>& nodes() const { return nodes_; }

  // A node that can be held against those of the census, and points into it, but is none of them.
  Node summarise(const Run& run);

 private:
  void record(const Result& result, const DeviceInfo& device, bool is_point, Node::Member& member);

  std::set<Work> works_;
  std::set<std::string> labels_;
  std::vector<Node> nodes_;
};

}  // namespace bench
