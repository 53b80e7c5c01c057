#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "harness/drivers/device_info.hpp"

namespace bench {

using Values = std::map<std::string, std::size_t>;

using Choices = std::map<std::string, std::vector<std::size_t>>;

// The options, with their values, that bring a user's own work into a run: "--kernel", "a.toml".
using Origin = std::vector<std::string>;

// "height=512 width=512".
std::string to_text(const Values& values);

// The device, sizes and tuning for which a case describes its job.
class Setup {
 public:
  Setup(DeviceInfo device, Values sizes, Values imposed_tuning = {}, std::size_t piece = 0);

  const DeviceInfo& device() const { return device_; }
  std::size_t size(const std::string& key) const { return sizes_.at(key); }

  std::size_t piece() const { return piece_; }

  // Replaces a size by the one that will really be measured, and returns that. It is the one
  // that is recorded, so asking for it must give it again.
  std::size_t settle(const std::string& key, std::size_t size) { return sizes_.at(key) = size; }

  // Those of `asked`, as they have been settled.
  Values settled(Values asked) const;

  // A tuning value: the imposed one if it is among `choices`, else `preferred`. The kernel must be
  // right for each of `choices`. The answer is recorded with the result.
  std::size_t tune(const std::string& key, std::size_t preferred,
                   const std::vector<std::size_t>& choices);

  // Whether the device takes work-groups of so many items in one dimension.
  bool takes_group(std::size_t items) const;

  // The largest power of two up to `wanted` that the device takes as a work-group size.
  std::size_t group_within_limit(std::size_t wanted) const;

  const Values& tuning() const { return tuning_; }
  const Choices& choices() const { return choices_; }

  // The imposed values that are not in use: not among the choices, or of no key that was asked for.
  Values refused() const;

 private:
  DeviceInfo device_;
  Values sizes_;
  Values imposed_;
  std::size_t piece_;
  Values tuning_;
  Choices choices_;
};

// first, 2 first, 4 first, ... last.
std::vector<std::size_t> doublings(std::size_t first, std::size_t last);

}  // namespace bench
