#include "harness/comparing/fleet_comparison.hpp"

#include <set>

#include <fmt/format.h>

#include "harness/comparing/census.hpp"
#include "harness/results/run_file.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

// A path is empty where that fleet lacks the node.
struct NodeRuns {
  fs::path base;
  fs::path now;
};

using Nodes = std::map<std::string, NodeRuns>;

// By the place of their runs in the folders and, failing that, by the names of their hosts.
Nodes pair_nodes(const fs::path& base, const fs::path& now) {
  const std::array sides{std::pair(base, &NodeRuns::base), std::pair(now, &NodeRuns::now)};
  Nodes nodes;
  for (const auto& [folder, side] : sides) {
    for (const auto& run : find_runs(folder)) nodes[run.lexically_relative(folder)].*side = run;
  }
  std::array<std::vector<fs::path>, 2> left;
  std::erase_if(nodes, [&](const auto& node) {
    const auto& [earlier, later] = node.second;
    if (later.empty()) left[0].push_back(earlier);
    if (earlier.empty()) left[1].push_back(later);
    return earlier.empty() || later.empty();
  });
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const auto side = sides.at(i).second;
    const Census census(left.at(i));
    for (const auto& node : census.nodes()) {
      const bool is_taken = !(nodes[node.name].*side).empty();
      nodes[is_taken ? node.path.string() : node.name].*side = node.path;
    }
  }
  return nodes;
}

RunComparison compare_node(const NodeRuns& runs, const Criteria& criteria) {
  const auto only = [](Verdict verdict, std::string detail) {
    return RunComparison{.changes = {{.verdict = verdict, .detail = std::move(detail)}}};
  };
  if (runs.now.empty()) return only(Verdict::missing, "the new fleet has no run of this node");
  if (runs.base.empty()) {
    return only(Verdict::not_compared,
                "the base fleet has no run of this node; judge it with `bench fleet --baseline`");
  }
  try {
    const auto base = load_run(runs.base);
    return compare_runs(base, load_run(runs.now), criteria, runs.base);
  } catch (const UsageError& error) {
    return only(Verdict::incomplete, error.what());
  }
}

// A roll-out that slows all nodes a little would hide behind each node's wide interval.
std::vector<Change> changes_of_models(const RunComparison& comparison) {
  struct Alike {
    const Change* first;
    std::vector<Gap> gaps;
  };
  std::map<std::array<std::string, 3>, Alike> alike;
  for (const auto& change : comparison.changes) {
    if (!change.gap || change.is_negligible) continue;
    const std::array key{change.site.model, change.label(), change.params};
    alike.try_emplace(key, Alike{&change}).first->second.gaps.push_back(*change.gap);
  }
  std::map<bool, std::size_t> family;
  for (const auto& [key, changes] : alike) ++family[changes.first->pool.empty()];
  std::vector<Change> slower;
  for (const auto& [key, changes] : alike) {
    const auto& gaps = changes.gaps;
    auto gap = pooled(gaps);
    if (!gap) continue;
    // What is peculiar to a case may come back on every node, so their number narrows nothing.
    gap->own_variance = std::max(gap->own_variance, gaps.front().own_variance);
    const auto& first = *changes.first;
    const auto speeds = family[first.pool.empty()];
    if (!comparison.criteria.is_slower(*gap, speeds)) continue;
    slower.push_back({.site = {.device = "of every node: " + first.site.model},
                      .name = first.name,
                      .variant = first.variant,
                      .params = first.params,
                      .metric = first.metric,
                      .unit = first.unit,
                      .pool = first.pool,
                      .speed = speed_of(*gap, speeds),
                      .verdict = Verdict::slower,
                      .detail = "the median of " + counted(gaps.size(), "device"),
                      .is_point = first.is_point});
  }
  return slower;
}

}  // namespace

bool is_fleet_folder(const fs::path& path) {
  if (std::error_code ignored; !fs::is_directory(path, ignored)) return false;
  const auto runs = find_runs(path);
  return !runs.empty() && runs.front() != path;
}

RunComparison compare_fleets(const fs::path& base, const fs::path& now, Criteria criteria) {
  const auto paired = pair_nodes(base, now);
  const std::vector<std::pair<std::string, NodeRuns>> nodes(paired.begin(), paired.end());
  criteria.pairs_of_runs = nodes.size();
  std::vector<RunComparison> of_nodes(nodes.size());
  parallel_for(nodes.size(), 1, [&](std::size_t i, std::size_t) {
    of_nodes[i] = compare_node(nodes[i].second, criteria);
  });

  RunComparison all{.criteria = criteria, .nodes = nodes.size()};
  std::map<Difference, std::vector<std::string>> seen_on;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto of_node = std::move(of_nodes[i]);
    for (const auto& difference : of_node.environment)
      seen_on[difference].push_back(nodes[i].first);
    for (const auto& change : of_node.changes)
      all.changes.emplace_back(change).site.node = nodes[i].first;
  }
  for (const auto& [difference, names] : seen_on) {
    all.environment.emplace_back(difference).what +=
        " on " + (names.size() == 1 ? names.front() : counted(names.size(), "node"));
  }
  std::ranges::move(changes_of_models(all), back_inserter(all.changes));
  all.sort();
  return all;
}

}  // namespace bench
