#include "harness/diagnosis/survey.hpp"

#include <future>

#include "harness/diagnosis/loader_check.hpp"

namespace bench {

Inventory survey(Workshop& workshop, const std::vector<std::string>& chosen) {
  const auto candidates = discover_drivers(chosen);
  auto loader = std::async(std::launch::async, [] { return check_loader(worker_program()); });
  auto inventory = take_inventory(workshop, candidates);
  for (const auto& finding : loader.get()) {
    if (finding.severity != Severity::error) continue;
    Inventory nothing;
    auto& failure = nothing.failures.emplace_back();
    failure.fail(Status::error, phase::start, finding.cause + " " + finding.fix);
    failure.finding = finding.id;
    return nothing;
  }
  return inventory;
}

}  // namespace bench
