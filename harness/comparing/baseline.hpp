#pragma once

#include "harness/comparing/standard.hpp"

namespace bench {

// As load_run, but a run that is unfinished, has no figure or has a failed case is refused too.
Run load_baseline(const std::filesystem::path& path);

// A known good run, against whose device of the same model any device can be held.
class Baseline {
 public:
  // `census` is that of the nodes to be judged, and must outlive this.
  Baseline(const Run& run, Census& census);
  Baseline(const Baseline&) = delete;
  Baseline& operator=(const Baseline&) = delete;
  ~Baseline() = default;

  bool has(const Model& model) const { return standards_.contains(model); }
  std::vector<DeviceFinding> judge(const Node& node, const Node::Member& device,
                                   const Criteria& criteria, const Family& family) const;

 private:
  Node node_;
  std::map<Model, Standard> standards_;
};

// Worst first. The run falls short of the baseline if any finding's trouble is_fault.
std::vector<DeviceFinding> hold_against_baseline(const Run& run, const Run& baseline,
                                                 const Criteria& criteria = {});

}  // namespace bench
