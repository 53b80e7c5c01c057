#include "harness/results/device_identity.hpp"

#include <array>
#include <set>

namespace bench {

int kinship(const DeviceInfo& a, const DeviceInfo& b) {
  const auto same = [&](std::string DeviceInfo::* field) {
    return !(a.*field).empty() && a.*field == b.*field;
  };
  const bool name = same(&DeviceInfo::name);
  const bool twin = a.vendor_id == b.vendor_id && a.compute_units == b.compute_units;
  // Weakest first. Each version of a CPU driver may name the one processor differently.
  const std::array clues{a.type == b.type && (a.is_cpu() || twin), name,
                         same(&DeviceInfo::pci_address) && twin, same(&DeviceInfo::uuid)};
  int score = 0;
  for (std::size_t i = 0; i < clues.size(); ++i) score += clues.at(i) ? 1 << i : 0;
  // Two platforms may offer the same hardware, and each has its own figures.
  return score > 0 && same(&DeviceInfo::platform) ? score + (1 << clues.size()) : score;
}

std::vector<DevicePair> pair_devices(const std::vector<Device>& base,
                                     const std::vector<Device>& now) {
  if (base.size() == 1 && now.size() == 1) return {{base.data(), now.data()}};
  std::multimap<int, DevicePair, std::greater<>> candidates;
  for (const auto& earlier : base) {
    for (const auto& later : now) {
      if (const int score = kinship(earlier.info, later.info))
        candidates.emplace(score, DevicePair{&earlier, &later});
    }
  }
  std::map<const Device*, const Device*> partner;
  std::set<const Device*> taken;
  for (const auto& [score, pair] : candidates) {
    if (!taken.contains(pair.second) && partner.insert(pair).second) taken.insert(pair.second);
  }
  std::vector<DevicePair> pairs;
  for (const auto& earlier : base) pairs.emplace_back(&earlier, partner[&earlier]);
  for (const auto& later : now) {
    if (!taken.contains(&later)) pairs.emplace_back(nullptr, &later);
  }
  return pairs;
}

}  // namespace bench
