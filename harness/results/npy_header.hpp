#pragma once

#include <string>
#include <string_view>

#include "harness/cases/array.hpp"

namespace bench {

// What stands before the values in a .npy file.
struct NpyHeader {
  std::string type;  // as the file spells it
  bool fortran_order = false;
  Shape shape;
  std::size_t size = 0;  // in bytes
};

// NumPy loads no longer header by default.
constexpr std::size_t npy_header_limit = 12 + 10000;

// Takes the first npy_header_limit bytes of a file. Throws a UsageError that gives the cause.
NpyHeader parse_npy_header(std::string_view start);

// For an array in C order.
std::string npy_header(std::string_view type, const Shape& shape);

}  // namespace bench
