#pragma once

#include <optional>

#include "harness/comparing/differences.hpp"
#include "harness/comparing/verdict.hpp"

namespace bench {

// Where a change was seen. All is empty for one that concerns the drivers or a whole run.
struct Site {
  std::string node;    // only where fleets are compared
  std::string device;  // "0: NAME"
  std::string model;
  std::string pci_address;

  std::string title() const;  // "Device 0: NAME at 0000:17:00.0"
  auto operator<=>(const Site&) const = default;
};

// What became of one metric of one case, of a pool of them, or of something that has no figure.
struct Change {
  Site site;
  std::string name;
  std::string variant;
  std::string params;
  std::string metric;
  std::string unit;
  std::string pool;  // its label, where this is one
  std::optional<double> base;
  std::optional<double> now;
  std::optional<Gap> gap;
  std::optional<Speed> speed;
  Verdict verdict = Verdict::same;
  std::string detail;
  bool is_negligible = false;   // a build so short that its ratio means nothing
  bool is_point = false;        // of a curve, so that only its sizes tell it from its neighbours
  bool is_hosts_doing = false;  // it would be a regression, but the host was slower too
  // The results behind it, as indices into each run's.
  std::optional<std::size_t> base_result;
  std::optional<std::size_t> new_result;

  std::string label() const;
  void add_note(const std::string& note) { detail += (detail.empty() ? "" : "; ") + note; }
};

struct RunComparison {
  Criteria criteria;
  std::vector<Difference> environment;
  std::vector<Change> changes;  // worst first
  std::size_t nodes = 0;        // where fleets are compared

  void sort();
  bool fails() const;
  // "REGRESSION: 2 slower, 40 same; it could have seen a slowdown of 5% in a typical case".
  std::string headline() const;
};

// `base_name` is how the user would name the base run on a command line.
RunComparison compare_runs(const Run& base, const Run& now, const Criteria& criteria,
                           const std::string& base_name);

}  // namespace bench
