#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/planning/plan.hpp"

namespace bench {

constexpr int tuning_format_version = 1;

// Holds for one model of device, and only at the sizes at which it was found.
struct TuningEntry {
  std::string platform;
  std::string device;
  std::string name;
  std::string variant;
  Values sizes;
  Values tuning;
};

// What `bench tune` has found.
class TuningFile {
 public:
  enum Presence { must_exist_if_named, may_be_new };

  // An empty `path` means the user's own file. A damaged file is a UsageError.
  TuningFile(const std::filesystem::path& path, Presence presence);

  const std::filesystem::path& path() const { return path_; }

  // Imposes the stored tuning on the cases that have one, and returns how many do.
  std::size_t apply(const DeviceInfo& device, std::vector<PlannedCase>& plan) const;

  // Words for the tuning that the user may expect `plan` to use, and that it does not; else
  // nothing.
  std::string unused(const DeviceInfo& device, const std::vector<PlannedCase>& plan) const;

  // Saves at once, keeping what others have saved meanwhile. Empty `tuning` restores the defaults.
  void store(const DeviceInfo& device, const PlannedCase& planned, const Values& tuning);

  // Throws now what store() would throw after a long search.
  void check_writable();

 private:
  void load();
  void update(const std::function<void()>& change);

  std::filesystem::path path_;
  bool is_named_;
  std::vector<TuningEntry> entries_;
};

}  // namespace bench
