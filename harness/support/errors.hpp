#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace bench {

enum ExitCode : int {
  exit_ok = 0,
  exit_wrong = 1,
  exit_usage = 2,
  exit_failed = 3,
  exit_interrupted = 130,
};

// The user can mend it: an option, an input file, the output folder. Never the driver's fault.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What to tell the user of anything thrown in bench itself.
std::string words_for(const std::exception& error);

// Throws a UsageError of the form "<action>: <errno in words>".
[[noreturn]] void throw_errno(std::string_view action);

}  // namespace bench
