#pragma once

#include <functional>
#include <map>
#include <optional>

#include "harness/planning/plan.hpp"
#include "harness/supervision/inventory.hpp"

namespace bench {

// A device that can be asked for its answer to a user's kernel.
struct Witness {
  Driver driver;
  Device device;

  std::string name() const;
  // Devices of one family share a compiler, and so its faults: they count as one voice.
  std::string family() const;
  bool is_simulator() const;
};

struct Answer {
  std::string stem;     // of its outputs; empty if it gave none
  std::string failure;  // why not
  std::string flaw;     // a race or a bad access that a simulator saw in the kernel
};

// Gets answers to a user's kernel from other drivers, each once a run.
class SecondOpinions {
 public:
  using Discovery = std::function<std::vector<DriverCandidate>()>;
  enum class Build { as_given, unoptimised };

  // Drivers are looked for only if some case needs them. `chosen` is --reference's, or empty; it is
  // a UsageError if that has no device.
  SecondOpinions(Workshop& workshop, Discovery discover, bool may_go_without,
                 const std::string& chosen);

  // Names the reference of each case of a user's kernel, and gets its answer if it is a device.
  void provide(const Driver& driver, const Device& device, std::vector<PlannedCase>& plan);

  // How the case fares on a CPU device of another driver, with a detail that says so. Empty where
  // none gets as far as launching it.
  std::optional<Result> try_elsewhere(const PlannedCase& planned, const Driver& judged);

  // The device whose answer `provide` takes, if any gives one.
  std::optional<Witness> reference_for(const PlannedCase& planned, const Witness& judged);
  // All that may settle a dispute: the other families' CPU devices, and Oclgrind if it is
  // installed.
  std::vector<Witness> jury_for(const Witness& judged);
  const Answer& ask(const PlannedCase& planned, const Witness& witness,
                    Build build = Build::as_given);

  bool is_chosen(const Witness& witness) const;
  bool may_go_without() const { return may_go_without_; }

 private:
  std::vector<Witness> witnesses_among(const std::vector<DriverCandidate>& candidates);
  std::vector<Witness> other_cpus(const Driver& judged);
  std::vector<Witness> possible_references(const Witness& judged);
  SecondOpinion opinion_for(const PlannedCase& planned, const Witness& judged);

  Workshop& workshop_;
  Discovery discover_;
  bool may_go_without_;
  std::optional<Witness> chosen_;
  std::optional<std::vector<Witness>> discovered_;
  std::optional<std::vector<Witness>> simulators_;
  // By work, driver's file, device's position and build.
  std::map<std::tuple<Origin, std::string, std::size_t, Build>, Answer> answers_;
};

// The ordinary case of the same work, with no reference. All its cases have the same outputs.
PlannedCase without_reference(const PlannedCase& planned);

}  // namespace bench
