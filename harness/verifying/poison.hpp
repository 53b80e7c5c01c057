#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace bench {

// Fills outputs before a launch. As a float or a double it is about -10^36 or -10^289.
constexpr std::byte poison{0xfb};

// Fills guards. As a real it is small, so that adding to it shows; the poison would swallow that.
constexpr std::byte guard_mark{0x1b};

// On each side of an output. A multiple of any device's base alignment.
constexpr std::size_t guard_bytes = 4096;

inline bool is_all(std::span<const std::byte> bytes, std::byte mark) {
  return std::ranges::all_of(bytes, [mark](std::byte value) { return value == mark; });
}

}  // namespace bench
