#pragma once

#include "harness/comparing/census.hpp"
#include "harness/comparing/crowd.hpp"
#include "harness/comparing/trouble.hpp"
#include "harness/comparing/verdict.hpp"

namespace bench {

// How many speeds are judged together, and share one chance of a false alarm.
struct Family {
  std::size_t figures = 0;
  std::size_t pools = 0;

  void add(const Node::Member& device);
};

// What the healthy ones among some devices of one model have and do.
class Standard {
 public:
  enum class Source { peers, baseline };

  Standard(const std::vector<const Node::Member*>& devices, Source source);

  // Null if none of the devices has a figure for it.
  const Crowd* crowd_of(const Work* work) const;

  // Where `device` falls short, and what of it could not be compared.
  std::vector<DeviceFinding> judge(const Node::Member& device, const Criteria& criteria,
                                   const Family& family) const;

 private:
  using Details = std::map<Trouble, std::vector<std::string>>;

  void judge_speeds(const Node::Member& device, const Criteria& criteria, const Family& family,
                    Details& details) const;
  void judge_cases(const Node::Member& device, Details& details) const;
  void judge_hardware(const Node::Member& device, Details& details) const;
  std::string_view another_has() const;

  Source source_;
  std::size_t devices_;
  std::map<const Work*, Crowd> crowds_;
  std::set<const Work*> usual_works_;
  std::map<std::string_view, std::size_t> passes_;  // how many devices passed each case
  const Node::Member* most_memory_;
  const Node::Member* best_link_;
  double typical_temperature_c_ = 0;
};

// "A; B; and 3 more".
std::string first_few(const std::vector<std::string>& items, std::size_t shown);

}  // namespace bench
