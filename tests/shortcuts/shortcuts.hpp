#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/cases/job.hpp"

namespace bench {

// A way to leave out part of a job's counted work.
struct Shortcut {
  std::string name;
  std::function<void(Job&)> take;
};

// Those that follow from the job alone: each step left out, and half of what each copy or library
// is given. With `halves_launches`, also half of each launch's items; at odd sizes those may be
// idle.
std::vector<Shortcut> shortcuts_of_steps(const Job& job, bool halves_launches);

// Those in kernels/*/shortcuts.toml that fit the job's program.
std::vector<Shortcut> shortcuts_of_program(const Job& job);

}  // namespace bench
