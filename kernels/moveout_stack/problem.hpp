#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "harness/cases/array.hpp"

// Shift-and-stack: y[o][t] = sum over i of x[i][margin + t + s[o][i]], in float and in order of i.
namespace bench::moveout {

struct Dimensions {
  std::size_t samples;
  std::size_t traces_in;
  std::size_t traces_out;

  // Left out at each end of a trace. No shift is larger.
  std::size_t margin() const { return samples / 10; }
  std::size_t window() const { return samples - 2 * margin(); }
  std::size_t adds() const { return window() * traces_in * traces_out; }
};

struct Problem {
  std::string name;  // tells its reference from others of the same dimensions
  Dimensions size;
  Array traces;  // float, traces_in by samples
  Array shifts;  // int32, traces_out by traces_in
};

// Uniform shifts: neighbouring outputs share nothing.
Problem random_problem(const Dimensions& size);

// Straight-ray travel times from a cube of sources to a surface array: neighbours differ little.
Problem grid_problem(const Dimensions& size);

// The stack, traces_out by window.
Array expected_stack(const Problem& problem);

void stack_on_host(const Dimensions& size, std::span<const float> traces,
                   std::span<const std::int32_t> shifts, std::span<float> stack);

}  // namespace bench::moveout
