#include "harness/supervision/workarounds.hpp"

#include <fmt/core.h>

#include "harness/machine/driver_needs.hpp"

namespace bench {

bool work_around(Workshop& workshop, const WorkerSpec& spec,
                 const std::function<bool(const WorkerSpec&)>& works) {
  if (spec.workarounds) return false;  // this is an experiment already
  const auto& library = spec.libraries.front();
  const auto present = workshop.adopted(library);
  const auto works_with = [&](Workarounds workarounds) {
    auto changed = spec;
    changed.workarounds = workarounds;
    return works(changed);
  };
  const Workarounds all{present.own_cache || spec.environment == Environment::ordinary,
                        completed_path().has_value()};
  // A fault that comes and goes would seem to yield to any cure.
  if (all == present || !works_with(all) || works_with(present)) return false;
  auto fewest = all;
  for (const auto one : {Workarounds{present.own_cache, all.system_path},
                         Workarounds{all.own_cache, present.system_path}}) {
    if (fewest == all && one != present && one != all && works_with(one)) fewest = one;
  }
  workshop.adopt(library, fewest);
  return true;
}

Findings workaround_findings(Workshop& workshop, const std::string& library) {
  const auto adopted = workshop.adopted(library);
  Findings findings;
  if (adopted.own_cache) {
    const auto flaw = cache_flaw();
    findings.push_back({"cache", Severity::warning, library,
                        "the driver fails with its own cache, and works with one of bench's: " +
                            (flaw ? flaw->words : "something in its cache is damaged"),
                        general_fix("cache")});
    if (flaw && flaw->variable != "HOME")
      findings.back().fix += fmt::format(" Or unset {}.", flaw->variable);
  }
  if (adopted.system_path) {
    findings.push_back({"linker", Severity::warning, library,
                        "the driver finds no linker on this PATH, and works with /usr/bin added",
                        general_fix("linker")});
  }
  return findings;
}

}  // namespace bench
