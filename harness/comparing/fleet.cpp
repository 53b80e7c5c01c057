#include "harness/comparing/fleet.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "harness/support/text.hpp"

namespace bench {
namespace {

struct Seat {
  std::size_t node;
  std::size_t device;

  auto operator<=>(const Seat&) const = default;
};

// The addresses at which `whole` has this model and `node` has nothing. None unless they are as
// many as it lacks, since the two may be wired differently.
std::string empty_slots(const Model& model, const Node& whole, const Node& node,
                        std::ptrdiff_t lacking) {
  std::vector<std::string> slots;
  for (const auto& device : whole.devices) {
    if (device.model == model &&
        std::ranges::count(node.devices, device.pci_address, &Node::Member::pci_address) == 0)
      slots.push_back(device.pci_address);
  }
  return std::ssize(slots) == lacking ? fmt::format("{}", fmt::join(slots, " ")) : "";
}

class Assessor {
 public:
  Assessor(const Census& census, const Criteria& criteria, const Baseline* baseline)
      : nodes_(census.nodes()), criteria_(criteria), baseline_(baseline) {}

  Fleet assess() {
    form_groups();
    for (std::size_t i = 0; i < nodes_.size(); ++i) report_faults(i);
    find_short_nodes();
    for (std::size_t group = 0; group < seats_.size(); ++group) {
      find_other_drivers(group);
      judge_devices(group);
    }
    std::ranges::stable_sort(fleet_.findings, {}, [](const FleetFinding& one) {
      return std::pair(one.trouble, one.node);
    });
    return fleet_;
  }

 private:
  const Node::Member& at(const Seat& seat) const { return nodes_[seat.node].devices[seat.device]; }

  void add(const Seat& seat, Trouble trouble, std::string detail) {
    fleet_.findings.push_back(
        {{trouble, at(seat).label, at(seat).pci_address, std::move(detail)}, seat.node});
  }

  void form_groups() {
    std::map<Model, std::size_t> groups;
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      for (std::size_t i = 0; i < nodes_[node].devices.size(); ++i) {
        const auto& member = at({node, i});
        const auto [group, is_new] = groups.try_emplace(member.model, seats_.size());
        if (is_new) {
          fleet_.groups.push_back({member.model.platform, member.name, member.model.compute_units});
          seats_.emplace_back();
        }
        auto& seats = seats_[group->second];
        fleet_.groups[group->second].nodes += seats.empty() || seats.back().node != node ? 1 : 0;
        fleet_.groups[group->second].devices += 1;
        seats.push_back({node, i});
        family_.add(member);
      }
    }
  }

  void report_faults(std::size_t index) {
    const auto& node = nodes_[index];
    if (!node.damage.empty())
      fleet_.findings.push_back({{.trouble = Trouble::damaged, .detail = node.damage}, index});
    for (const auto& failure : node.failures)
      fleet_.findings.push_back({{.trouble = Trouble::failing, .detail = failure}, index});
    for (std::size_t i = 0; i < node.devices.size(); ++i) {
      const auto& member = node.devices[i];
      if (!member.wrong.empty()) add({index, i}, Trouble::wrong, first_few(member.wrong, 1));
      if (!member.failed.empty()) add({index, i}, Trouble::failing, first_few(member.failed, 1));
      if (member.wrong.empty() && member.failed.empty() &&
          std::ranges::none_of(member.cases, [](const auto& one) { return passed(one.second); }))
        add({index, i}, Trouble::failing, "no case ran on it");
      if (!member.slowed_by.empty()) {
        add({index, i}, Trouble::hot,
            fmt::format("throttled by {}", fmt::join(member.slowed_by, " and ")));
      }
    }
  }

  // Nodes with the same processor are taken to be of one build, and half of them to be whole.
  void find_short_nodes() {
    std::map<std::string, std::vector<std::size_t>> builds;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (nodes_[i].damage.empty()) builds[nodes_[i].cpu].push_back(i);
    }
    for (const auto& seats : seats_) {
      std::vector<std::ptrdiff_t> count(nodes_.size());
      for (const auto& seat : seats) ++count[seat.node];
      for (const auto& [cpu, peers] : builds) find_short_nodes(at(seats.front()), count, peers);
    }
  }

  void find_short_nodes(const Node::Member& model, const std::vector<std::ptrdiff_t>& count,
                        std::vector<std::size_t> peers) {
    std::ranges::stable_sort(peers, {}, [&](std::size_t node) { return count[node]; });
    const auto whole = peers[peers.size() / 2];
    const auto of_type = [&](std::size_t node) {
      return std::ranges::count(nodes_[node].devices, model.type, &Node::Member::type);
    };
    for (const auto node : peers) {
      if (count[node] >= count[whole] || of_type(node) >= of_type(whole))
        continue;  // or another model stands in
      fleet_.findings.push_back(
          {{Trouble::short_of_a_device, model.name,
            empty_slots(model.model, nodes_[whole], nodes_[node], count[whole] - count[node]),
            fmt::format("has {}, where its peers have {}", count[node], count[whole])},
           node});
    }
  }

  void find_other_drivers(std::size_t group) {
    std::map<std::string, std::size_t> users;
    for (const auto& seat : seats_[group]) ++users[at(seat).driver_version];
    const auto usual = std::ranges::max_element(users, {}, [](const auto& entry) {
                         return std::pair(entry.second, entry.first);
                       })->first;
    fleet_.groups[group].usual_driver = usual;
    std::set<std::size_t> named;
    for (const auto& seat : seats_[group]) {
      if (at(seat).driver_version == usual || !named.insert(seat.node).second) continue;
      add(seat, Trouble::other_driver,
          fmt::format("{}, where its peers have {}", at(seat).driver_version, usual));
    }
  }

  void judge_devices(std::size_t group) {
    std::vector<const Node::Member*> members;
    for (const auto& seat : seats_[group]) members.push_back(&at(seat));
    const Standard peers(members, Standard::Source::peers);
    for (const auto& seat : seats_[group]) {
      std::vector<DeviceFinding> findings;
      if (baseline_ != nullptr)
        findings = baseline_->judge(nodes_[seat.node], at(seat), criteria_, family_);
      if (members.size() > 1) {
        for (auto& finding : peers.judge(at(seat), criteria_, family_)) {
          if (std::ranges::count(findings, finding.trouble, &DeviceFinding::trouble) == 0)
            findings.push_back(std::move(finding));
        }
      } else if (baseline_ == nullptr) {
        add(seat, Trouble::no_peer, "no other device is of its model; give a --baseline");
      }
      for (auto& finding : findings) fleet_.findings.push_back({std::move(finding), seat.node});
    }
    collect_series(group, peers);
  }

  void collect_series(std::size_t group, const Standard& peers) {
    std::map<const Work*, std::size_t> places;
    for (const auto& seat : seats_[group]) {
      for (const auto& [work, figure] : at(seat).figures) {
        const Crowd& crowd = *peers.crowd_of(work);
        const auto [place, is_new] = places.try_emplace(work, fleet_.series.size());
        if (is_new) fleet_.series.push_back({group, work, crowd.typical().value, {}});
        const auto gap = crowd.gap_of(figure);
        fleet_.series[place->second].points.push_back({seat.node, seat.device, figure.value,
                                                       std::exp(gap.middle),
                                                       criteria_.is_slower(gap, family_.figures)});
      }
    }
  }

  const std::vector<Node>& nodes_;
  Criteria criteria_;
  const Baseline* baseline_;
  std::vector<std::vector<Seat>> seats_;  // by group
  Family family_;
  Fleet fleet_;
};

}  // namespace

ExitCode Fleet::exit_code() const {
  if (findings.empty() || !is_fault(findings.front().trouble)) return exit_ok;
  return findings.front().trouble == Trouble::damaged ? exit_usage : exit_wrong;
}

std::string Fleet::headline(std::size_t nodes) const {
  std::set<std::size_t> named;
  std::size_t without_peer = 0;
  for (const auto& finding : findings) {
    if (is_fault(finding.trouble)) named.insert(finding.node);
    if (finding.trouble == Trouble::no_peer) ++without_peer;
  }
  auto text = named.empty()
                  ? "OK: nothing stands out among " + counted(nodes, "node")
                  : fmt::format("ATTENTION: {} of {}", named.size(), counted(nodes, "node"));
  if (without_peer > 0)
    text +=
        fmt::format("; {} had figures with nothing to compare", counted(without_peer, "device"));
  return text;
}

Fleet assess_fleet(const Census& census, const Criteria& criteria, const Baseline* baseline) {
  return Assessor(census, criteria, baseline).assess();
}

}  // namespace bench
