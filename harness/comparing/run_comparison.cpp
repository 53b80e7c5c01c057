#include "harness/comparing/run_comparison.hpp"

#include <set>

#include <fmt/format.h>

#include "harness/cases/case.hpp"
#include "harness/comparing/sensitivity.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

std::string_view word_for_failure(Verdict worst) {
  if (worst <= Verdict::unsteady) return "REGRESSION";
  if (worst <= Verdict::still_failing) return "FAILED ON BOTH SIDES";
  return worst <= Verdict::not_compared ? "NOT COMPARABLE" : "UNDECIDED";
}

}  // namespace

std::string Site::title() const {
  if (device.empty()) return node.empty() ? "Runs and drivers" : node;
  return fmt::format("{} {}{}", node.empty() ? "Device" : node + ", device", device,
                     pci_address.empty() ? "" : " at " + pci_address);
}

std::string Change::label() const {
  if (!pool.empty()) return "(" + pool + ")";
  if (name.empty() && site.device.empty()) return new_result ? "(the drivers)" : "(the run)";
  if (name.empty()) return "(the device)";
  auto text = case_label(name, variant);
  if (is_point) text += " " + params;
  return is_build_time({metric, unit}) ? text + " " + metric : text;
}

void RunComparison::sort() {
  std::ranges::stable_sort(changes, {}, [](const Change& change) {
    const bool by_speed = change.speed && change.verdict != Verdict::same;
    return std::pair(change.verdict, by_speed ? change.speed->ratio : 0);
  });
}

bool RunComparison::fails() const {
  return changes.empty() || criteria.fails(changes.front().verdict);
}

std::string RunComparison::headline() const {
  std::map<Verdict, std::size_t> tally;
  std::set<std::string> failing_nodes;
  for (const auto& change : changes) {
    ++tally[change.verdict];
    if (criteria.fails(change.verdict) && !change.site.node.empty())
      failing_nodes.insert(change.site.node);
  }
  std::vector<std::string> counts;
  for (const auto& [verdict, count] : tally)
    counts.push_back(fmt::format("{} {}", count, to_text(verdict)));
  const auto worst = changes.empty() ? Verdict::incomplete : changes.front().verdict;
  auto text = fmt::format("{}: {}", fails() ? word_for_failure(worst) : "NO REGRESSION FOUND",
                          fmt::join(counts, ", "));
  if (nodes > 0)
    text += fmt::format("; {} of {} named", failing_nodes.size(), counted(nodes, "node"));
  if (const auto excused = std::ranges::count(changes, true, &Change::is_hosts_doing))
    text +=
        "; a busier host may explain " + counted(excused, "slower figure") + ", so measure again";
  if (const auto brief = sensitivity_in_brief(*this); !brief.empty())
    text += "; it could have seen a slowdown of " + brief;
  return text;
}

}  // namespace bench
