#pragma once

#include "harness/support/mapping.hpp"
#include "kernels/nmo/survey.hpp"

// Times are in samples here, and in float, as the kernels have them.
namespace bench::nmo {

// Zeros before each trace and after the last, so that the eight taps need no test at either end.
constexpr std::size_t padding = 16;

// Over so many samples after its mute, a trace rises to its full weight.
constexpr int ramp_samples = 25;

// A survey's traces in order of CDP, cut into pieces of whole gathers.
class SortedSurvey {
 public:
  explicit SortedSurvey(Survey survey);

  const Survey& survey() const { return survey_; }
  std::size_t gathers() const { return starts_.size() - 1; }
  std::size_t first_trace(std::size_t gather) const { return starts_.at(gather); }
  std::size_t pitch() const;  // floats from one trace to the next
  // The first gather of each piece, then gathers(). No piece needs a buffer of more than
  // `largest_buffer` bytes, unless it is a single gather.
  std::vector<std::size_t> pieces(std::size_t largest_buffer) const;

 private:
  Survey survey_;
  std::vector<std::size_t> starts_;
};

// One piece, read into memory. In a gather, traces stand in the order in which their mutes end.
struct Gathers {
  Gathers(const SortedSurvey& sorted, std::size_t first_gather, std::size_t end_gather);

  // Its first sample; `padding` zeros lie on either side of it.
  const float* trace(std::size_t i) const;
  double live_samples() const;  // that are not muted

  std::size_t samples;
  std::size_t pitch;
  float start;
  std::vector<float> slowness;         // 1 / v^2 at each time, and at one past the end
  std::vector<std::uint32_t> starts;   // the first trace of each gather, then their number
  std::vector<float> squared_offsets;  // (offset / interval)^2 of each trace
  std::vector<std::uint32_t> mutes;    // its first sample that is not muted
  Mapping traces;
};

}  // namespace bench::nmo
