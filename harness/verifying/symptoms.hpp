#pragma once

#include <string>

namespace bench {

// What a wrong answer looks like.
struct Symptoms {
  std::string mismatches;       // the earliest hundred, one a line
  double share_wrong = 0;       // of the first wrong output's values
  bool only_unwritten = false;  // none of those was written at all
  bool stray_write = false;     // to a guard or an input
};

}  // namespace bench
