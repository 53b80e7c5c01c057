#include "harness/comparing/result_pairs.hpp"

#include <array>

#include "harness/results/device_identity.hpp"

namespace bench {
namespace {

using Results = std::vector<const Result*>;

// One case's results on each side. Equal sizes are paired first, then the rest in order.
void pair_case(const std::array<Results, 2>& sides, std::vector<ResultPair>& pairs) {
  const auto& [base, now] = sides;
  const bool is_point = base.size() > 1 || now.size() > 1;
  std::multimap<Values, const Result*> unpaired;
  for (const Result* result : now) unpaired.emplace(result->sizes, result);
  const auto take = [&](auto found) {
    return found != unpaired.end() ? unpaired.extract(found).mapped() : nullptr;
  };
  const auto first = pairs.size();
  for (const Result* result : base)
    pairs.push_back({result, take(unpaired.find(result->sizes)), is_point});
  for (auto i = first; i < pairs.size(); ++i) {
    if (pairs[i].now == nullptr) pairs[i].now = take(unpaired.begin());
  }
  for (const auto& [sizes, result] : unpaired) pairs.push_back({nullptr, result, is_point});
}

// The results of two devices, by case, in the order in which the cases first come.
class CaseGroups {
 public:
  void add(std::size_t side, const Run& run, std::optional<std::size_t> device) {
    for (const auto& result : run.results) {
      if (result.device != device) continue;
      // Failures outside a case are the same failure only if the same driver fails in the same way.
      const auto owner = result.driver && !device ? run.drivers.at(*result.driver).library : "";
      const auto key = result.name.empty() ? std::pair(owner, result.finding)
                                           : std::pair(result.name, result.variant);
      const auto [place, is_new] = places_.try_emplace(key, groups_.size());
      if (is_new) groups_.emplace_back();
      groups_[place->second].at(side).push_back(&result);
    }
  }

  std::vector<ResultPair> pairs() const {
    std::vector<ResultPair> pairs;
    for (const auto& group : groups_) pair_case(group, pairs);
    return pairs;
  }

 private:
  std::map<std::pair<std::string, std::string>, std::size_t> places_;
  std::vector<std::array<Results, 2>> groups_;
};

bool are_of_one_model(const DeviceInfo& a, const DeviceInfo& b) {
  return a.platform == b.platform && a.name == b.name && a.compute_units == b.compute_units;
}

// Through a paired sibling too, since the new driver may name the model differently.
const Device* stand_in_for(const Device& device, const std::vector<DevicePair>& devices) {
  for (const auto& [earlier, later] : devices) {
    if (earlier != nullptr && (are_of_one_model(earlier->info, device.info) ||
                               (later != nullptr && are_of_one_model(later->info, device.info))))
      return earlier;
  }
  return nullptr;
}

}  // namespace

std::vector<DeviceResults> pair_results(const Run& base, const Run& now) {
  CaseGroups outside;
  outside.add(0, base, std::nullopt);
  outside.add(1, now, std::nullopt);
  std::vector<DeviceResults> all{{nullptr, nullptr, outside.pairs()}};
  const auto devices = pair_devices(base.devices, now.devices);
  for (auto [earlier, later] : devices) {
    if (earlier == nullptr) earlier = stand_in_for(*later, devices);
    CaseGroups groups;
    if (earlier != nullptr) groups.add(0, base, earlier->index);
    if (later != nullptr) groups.add(1, now, later->index);
    all.push_back({earlier, later, groups.pairs()});
  }
  return all;
}

}  // namespace bench
