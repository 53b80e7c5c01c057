#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace bench {

// These fill outputs before a launch, in turn, since a right answer may equal one. As floats they
// are about -10^36 and 10^16.
inline constexpr std::array poisons{std::byte{0xfb}, std::byte{0x5a}};

// Fills guards. As a real it is small, so that adding to it shows; the poison would swallow that.
constexpr std::byte guard_mark{0x1b};

// On each side of an output. A multiple of any device's base alignment.
constexpr std::size_t guard_bytes = 4096;

inline bool is_all(std::span<const std::byte> bytes, std::byte mark) {
  return std::ranges::all_of(bytes, [mark](std::byte value) { return value == mark; });
}

}  // namespace bench
