#pragma once

#include <cstddef>
#include <span>

namespace bench::nmo {

// One of SEG-Y's ways to store a sample.
struct SampleFormat {
  int code;
  std::size_t size;
  bool is_integer;
  void (*decode)(const unsigned char* bytes, bool little_endian, std::span<float> samples);
};

constexpr int ieee_float_code = 5;

// Null for a format that we do not read.
const SampleFormat* sample_format(int code);

}  // namespace bench::nmo
