#pragma once

#include <functional>
#include <map>
#include <optional>

#include "harness/planning/plan.hpp"
#include "harness/supervision/inventory.hpp"

namespace bench {

// Gets the right answer to a user's kernel from a CPU device of another driver, once a run.
class SecondOpinions {
 public:
  using Discovery = std::function<std::vector<DriverCandidate>()>;

  // Drivers are looked for only if some case needs them.
  SecondOpinions(Workshop& workshop, Discovery discover, bool may_go_without)
      : workshop_(workshop), discover_(std::move(discover)), may_go_without_(may_go_without) {}

  // Fills in the second opinion of each case that needs one.
  void provide(const Driver& driver, const Device& device, std::vector<PlannedCase>& plan);

  // How the case fares on a CPU device of another driver, with a detail that says so. Empty where
  // none gets as far as launching it.
  std::optional<Result> try_elsewhere(const PlannedCase& planned, const Driver& judged);

 private:
  std::vector<Device> other_cpus(const Driver& judged);
  SecondOpinion opinion_for(const PlannedCase& planned, const Driver& judged);
  SecondOpinion ask(const PlannedCase& planned, const Device& cpu);

  Workshop& workshop_;
  Discovery discover_;
  bool may_go_without_;
  std::optional<Inventory> inventory_;
  std::map<std::pair<Origin, std::size_t>, SecondOpinion> answers_;  // by work and device
};

}  // namespace bench
