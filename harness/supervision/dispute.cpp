#include "harness/supervision/dispute.hpp"

#include <fmt/format.h>

#include "harness/results/findings.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

using enum SecondOpinions::Build;

struct Voice {
  std::string name;
  std::string stem;
};

// Those who give one answer, by family.
using Side = std::map<std::string, Voice>;

std::string names_of(const Side& side) {
  std::vector<std::string> names;
  for (const auto& [family, voice] : side) names.push_back(voice.name);
  return fmt::format("{}", fmt::join(names, " and "));
}

struct Votes {
  Side with;         // the answer at `stem`
  Side against;      // the one at `expected`
  std::string flaw;  // that a simulator saw in the kernel, which ends the poll
};

Votes poll(SecondOpinions& opinions, const PlannedCase& planned, const SavedOutputs& outputs,
           const Witness& judged, const std::string& stem, const std::string& expected) {
  Votes votes;
  for (const auto& witness : opinions.jury_for(judged)) {
    const auto& answer = opinions.ask(planned, witness);
    if (!answer.flaw.empty()) return {.flaw = answer.flaw};
    for (const auto build : {as_given, unoptimised}) {
      if (build == unoptimised && (witness.is_simulator() || answer.stem.empty())) break;
      const Voice voice{witness.name() + (build == unoptimised ? " without optimisation" : ""),
                        opinions.ask(planned, witness, build).stem};
      if (outputs.agree(stem, voice.stem)) {
        votes.with.emplace(witness.family(), voice);
      } else if (outputs.agree(voice.stem, expected)) {
        votes.against.emplace(witness.family(), voice);
      }
    }
  }
  return votes;
}

}  // namespace

Ruling settle_dispute(SecondOpinions& opinions, const PlannedCase& planned,
                      const SavedOutputs& outputs, const Witness& judged, const std::string& stem,
                      const Witness& reference) {
  const auto& expected = opinions.ask(planned, reference).stem;
  const bool independent = reference.family() != judged.family();
  const auto& in_force = planned.second_opinion;
  if (in_force.is_independent && outputs.agree(opinions.ask(planned, judged).stem, in_force.stem))
    return {Ruling::wrong, "an ordinary first launch on this device agrees with the reference"};

  const auto gap = outputs.between(stem, expected);
  auto [with, against, flaw] = poll(opinions, planned, outputs, judged, stem, expected);
  if (!flaw.empty()) {
    return {Ruling::open,
            fmt::format("it differs from {}, and Oclgrind finds a fault in the kernel: {}",
                        reference.name(), flaw),
            doubt::undefined};
  }
  // A family that gives both answers cannot speak against either.
  for (const auto& [family, voice] : with) against.erase(family);
  // An optimiser may fuse operations, so other rounding is no confession.
  const auto& plain = opinions.ask(planned, judged, unoptimised).stem;
  const bool confesses = !gap.may_be_rounding && outputs.agree(plain, expected);
  if (confesses) against.emplace(judged.family(), Voice{"this device without optimisation", plain});
  if (!independent && !confesses && !against.empty())
    against.emplace(reference.family(), Voice{reference.name(), expected});

  const auto voices_with = with.size() + (confesses ? 0 : 1);
  if (voices_with >= 2 && voices_with > against.size()) {
    return {.outcome = Ruling::right,
            .words = fmt::format("reference: {}; {} gives another answer, and is outvoted",
                                 names_of(with), reference.name()),
            .stem = with.begin()->second.stem};
  }
  if (against.size() >= 2 && against.size() > voices_with) {
    against.erase(reference.family());
    return {Ruling::wrong, "it is borne out by " + names_of(against)};
  }
  if (independent && opinions.is_chosen(reference) && with.empty())
    return {Ruling::wrong, "--reference names it"};
  return {Ruling::open,
          fmt::format("this device and {} disagree in {} (largest difference: {}), and "
                      "nothing settles which is right",
                      reference.name(), counted(gap.count, "value"), gap.text()),
          doubt::disputed};
}

}  // namespace bench
