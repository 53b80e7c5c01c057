#include "harness/comparing/standard.hpp"

#include <cmath>
#include <span>

#include <fmt/format.h>

#include "harness/comparing/pools.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

// Versions of a driver keep back slightly different amounts; ECC in ordinary memory takes 6%.
constexpr double least_share_of_memory = 0.95;

// A card that does not throttle yet is hot above both. Our H100 and H200 runs stay under 65 C.
constexpr double hot_c = 80;
constexpr double hotter_than_typical_c = 15;

constexpr std::size_t details_shown = 3;

// Each generation of PCIe doubles a lane's rate.
double link_rate(const Node::Member* device) {
  return device->link_width * std::exp2(device->link_generation);
}

std::string link_text(const Node::Member& device) {
  return fmt::format("PCIe {} x{}", device.link_generation, device.link_width);
}

}  // namespace

void Family::add(const Node::Member& device) {
  std::set<Pace> pooled_paces;
  for (const auto& [work, figure] : device.figures) {
    if (is_pooled(figure.pace)) pooled_paces.insert(figure.pace);
  }
  figures += device.figures.size();
  pools += pooled_paces.size();
}

Standard::Standard(const std::vector<const Node::Member*>& devices, Source source)
    : source_(source),
      devices_(devices.size()),
      most_memory_(std::ranges::max(devices, {}, &Node::Member::memory)),
      best_link_(std::ranges::max(devices, {}, link_rate)) {
  std::map<const Work*, std::vector<Figure>> figures;
  std::vector<double> temperatures;
  for (const auto* device : devices) {
    for (const auto& [work, figure] : device->figures) figures[work].push_back(figure);
    for (const auto& [label, status] : device->cases) {
      if (passed(status)) ++passes_[label];
    }
    if (device->temperature_c > 0) temperatures.push_back(device->temperature_c);
  }
  if (!temperatures.empty()) typical_temperature_c_ = median(temperatures);
  for (auto& [work, alike] : figures) {
    // A few peers that agree on other sizes vouch only for each other.
    if (source == Source::baseline || 2 * alike.size() > passes_[work->label])
      usual_works_.insert(work);
    crowds_.emplace(work, std::move(alike));
  }
}

const Crowd* Standard::crowd_of(const Work* work) const {
  const auto found = crowds_.find(work);
  return found != crowds_.end() ? &found->second : nullptr;
}

std::vector<DeviceFinding> Standard::judge(const Node::Member& device, const Criteria& criteria,
                                           const Family& family) const {
  Details details;
  judge_speeds(device, criteria, family, details);
  judge_cases(device, details);
  judge_hardware(device, details);
  std::vector<DeviceFinding> findings;
  for (const auto& [trouble, items] : details)
    findings.push_back(
        {trouble, device.label, device.pci_address, first_few(items, details_shown)});
  return findings;
}

void Standard::judge_speeds(const Node::Member& device, const Criteria& criteria,
                            const Family& family, Details& details) const {
  const std::string_view others = source_ == Source::peers ? "its peers" : "the baseline";
  Pools pools;
  std::size_t compared = 0;
  for (const auto& [work, figure] : device.figures) {
    if (const auto passes = passes_.find(work->label);
        passes == passes_.end() || (source_ == Source::peers && passes->second == 1)) {
      details[Trouble::no_peer].push_back(
          fmt::format("{} has no figure in {}", work->title(), others));
    } else if (!usual_works_.contains(work)) {
      details[Trouble::not_compared].push_back(
          fmt::format("{} has other sizes, tuning or code than in {}", work->title(), others));
    }
    const Crowd* crowd = crowd_of(work);
    if (crowd == nullptr) continue;
    ++compared;
    const auto gap = crowd->gap_of(figure);
    pools.add({}, gap);
    if (criteria.is_slower(gap, family.figures)) {
      details[Trouble::slow].push_back(
          fmt::format("{} at {:.0f}% ({} against {} {})", work->title(), 100 * std::exp(gap.middle),
                      figure_text(figure.value), figure_text(crowd->typical().value), work->unit));
    } else if (scatter_has_grown(crowd->typical(), figure, criteria.threshold_for(gap.pace))) {
      details[Trouble::unsteady].push_back(fmt::format(
          "{} scatters by {:.1f}%, against {:.1f}%", work->title(),
          100 * std::expm1(figure.scatter), 100 * std::expm1(crowd->typical().scatter)));
    }
  }
  for (const auto& [label, gap] : pools.all()) {
    if (!criteria.is_slower(gap, std::max(1UL, family.pools))) continue;
    auto& slow = details[Trouble::slow];
    slow.insert(slow.begin(), fmt::format("{} at {:.0f}%", label, 100 * std::exp(gap.middle)));
  }
  if (source_ == Source::baseline && compared == 0 && !details.contains(Trouble::not_compared))
    details[Trouble::not_compared].emplace_back("it has no figure that the baseline has too");
}

// A run may take fewer cases than its baseline did, but not fewer than most of its peers.
void Standard::judge_cases(const Node::Member& device, Details& details) const {
  if (!device.failed.empty()) return;  // which ends a device's run, and is named already
  for (const auto& [label, passes] : passes_) {
    const auto own = device.cases.find(label);
    if (own == device.cases.end()) {
      if (source_ == Source::peers && 2 * passes >= devices_)
        details[Trouble::missing_cases].push_back(fmt::format("{} never ran", label));
    } else if (own->second == Status::skipped) {
      details[Trouble::missing_cases].push_back(fmt::format("{} was skipped", label));
    }
  }
}

void Standard::judge_hardware(const Node::Member& device, Details& details) const {
  if (typical_temperature_c_ > 0 && device.slowed_by.empty() &&
      device.temperature_c >= std::max(hot_c, typical_temperature_c_ + hotter_than_typical_c)) {
    details[Trouble::hot].push_back(fmt::format("{:.0f} C, where {} {:.0f} C", device.temperature_c,
                                                another_has(), typical_temperature_c_));
  }
  if (link_rate(&device) > 0 && link_rate(&device) < link_rate(best_link_)) {
    details[Trouble::short_of_link].push_back(
        fmt::format("{}, where {} {}", link_text(device), another_has(), link_text(*best_link_)));
  }
  // Each version of a CPU driver offers another share of the host's memory.
  if (device.is_cpu() && device.driver_version != most_memory_->driver_version) return;
  const auto memory = static_cast<double>(device.memory);
  const auto most = static_cast<double>(most_memory_->memory);
  if (memory > 0 && memory < least_share_of_memory * most) {
    details[Trouble::short_of_memory].push_back(fmt::format(
        "{}, where {} {}", readable_bytes(memory), another_has(), readable_bytes(most)));
  }
}

std::string_view Standard::another_has() const {
  return source_ == Source::peers ? "a peer has" : "the baseline has";
}

std::string first_few(const std::vector<std::string>& items, std::size_t shown) {
  const auto first = std::span(items).first(std::min(shown, items.size()));
  const auto text = fmt::format("{}", fmt::join(first, "; "));
  return first.size() == items.size() ? text
                                      : fmt::format("{}; and {} more", text, items.size() - shown);
}

}  // namespace bench
