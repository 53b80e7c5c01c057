#pragma once

#include "harness/supervision/second_opinions.hpp"
#include "harness/verifying/saved_outputs.hpp"

namespace bench {

// What became of an answer to a user's kernel that was in doubt.
struct Ruling {
  enum Outcome { right, wrong, open };
  Outcome outcome = open;
  std::string words;
  std::string finding;  // of an open one
  std::string stem;     // of a right one: the outputs that bear it out
};

// Settles by vote whether `judged`, whose outputs are at `stem`, or `reference` is right. Each
// family of drivers has one voice, and it takes two voices and a majority to win.
Ruling settle_dispute(SecondOpinions& opinions, const PlannedCase& planned,
                      const SavedOutputs& outputs, const Witness& judged, const std::string& stem,
                      const Witness& reference);

}  // namespace bench
