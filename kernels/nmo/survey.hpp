#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace bench::nmo {

constexpr std::size_t trace_limit = 1 << 24;

struct Pick {
  double seconds;
  double velocity;  // m/s
};

// Reads "T:V,T:V,...". Throws a UsageError that names the pick at fault.
std::vector<Pick> parse_picks(const std::string& text);

struct Trace {
  std::int64_t cdp;
  double offset;         // metres
  std::uint32_t number;  // in the file
};

// Traces of one length, interval and start, in any order. Samples are read only on request.
struct Survey {
  std::size_t samples = 0;
  double interval = 0;  // seconds
  double start = 0;
  std::vector<Trace> traces;
  std::function<void(const Trace&, std::span<float>)> read;  // thread-safe
  std::vector<Pick> picks;
  std::vector<std::string> notes;  // what was converted or left out
};

// Seeded noise, and reflections that follow its own picks. Offsets differ from gather to gather.
Survey synthetic_survey(std::size_t cdps, std::size_t fold, std::size_t samples);

// Linear between the picks, and constant beyond them.
double velocity_at(const std::vector<Pick>& picks, double seconds);

}  // namespace bench::nmo
