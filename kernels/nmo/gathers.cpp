#include "kernels/nmo/gathers.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "harness/cases/array.hpp"
#include "harness/support/arithmetic.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/text.hpp"

namespace bench::nmo {
namespace {

constexpr std::size_t piece_bytes = 256 << 20;
constexpr std::size_t stack_copies = 4;  // the device's, and the reference with its two bounds

// The first sample that is stretched by no more than half.
std::uint32_t mute_end(const Gathers& gathers, double squared_offset) {
  const auto time = [&](std::size_t n) {
    const double vertical = static_cast<double>(n) + gathers.start;
    return std::sqrt(vertical * vertical + squared_offset * gathers.slowness[n]);
  };
  std::uint32_t n = 0;
  for (; n + 1 < gathers.samples; ++n) {
    const auto later = std::max(n, 1U);
    if (time(later) - time(later - 1) >= 1 / 1.5) break;
  }
  return n;
}

}  // namespace

SortedSurvey::SortedSurvey(Survey survey) : survey_(std::move(survey)) {
  auto& traces = survey_.traces;
  std::ranges::stable_sort(traces, {},
                           [](const Trace& trace) { return std::pair(trace.cdp, trace.offset); });
  for (std::size_t i = 0; i < traces.size(); ++i) {
    if (i == 0 || traces[i].cdp != traces[i - 1].cdp) starts_.push_back(i);
    if ((i + 1 - starts_.back() + stack_copies) * pitch() * sizeof(float) <= piece_bytes) continue;
    throw UsageError(
        fmt::format("the gather of CDP {} is larger than the limit of {}; are the CDP numbers set?",
                    traces[i].cdp, readable_bytes(piece_bytes)));
  }
  starts_.push_back(traces.size());
}

std::size_t SortedSurvey::pitch() const {
  return round_up(survey_.samples, padding) + padding;
}

std::vector<std::size_t> SortedSurvey::pieces(std::size_t largest_buffer) const {
  const auto most_rows = std::min(piece_bytes, largest_buffer) / (pitch() * sizeof(float));
  std::vector<std::size_t> firsts{0};
  for (std::size_t gather = 1; gather < gathers(); ++gather) {
    const auto rows =
        starts_[gather + 1] - starts_[firsts.back()] + stack_copies * (gather + 1 - firsts.back());
    if (rows > most_rows) firsts.push_back(gather);
  }
  firsts.push_back(gathers());
  return firsts;
}

Gathers::Gathers(const SortedSurvey& sorted, std::size_t first_gather, std::size_t end_gather)
    : samples(sorted.survey().samples),
      pitch(sorted.pitch()),
      start(static_cast<float>(sorted.survey().start / sorted.survey().interval)),
      squared_offsets(sorted.first_trace(end_gather) - sorted.first_trace(first_gather)),
      mutes(squared_offsets.size()),
      traces(Mapping::anonymous((mutes.size() * pitch + padding) * sizeof(float))) {
  const auto& survey = sorted.survey();
  for (std::size_t n = 0; n <= samples; ++n) {
    slowness.push_back(static_cast<float>(std::pow(
        velocity_at(survey.picks, survey.start + static_cast<double>(n) * survey.interval), -2)));
  }
  const auto first = sorted.first_trace(first_gather);
  for (auto gather = first_gather; gather <= end_gather; ++gather)
    starts.push_back(sorted.first_trace(gather) - first);
  const auto squared = [&](const Trace& one) {
    return static_cast<float>(std::pow(one.offset / survey.interval, 2));
  };
  parallel_for(starts.size() - 1, 1, [&](std::size_t gather, std::size_t) {
    std::multimap<std::uint32_t, const Trace*> by_mute;
    for (auto i = starts[gather]; i < starts[gather + 1]; ++i) {
      by_mute.emplace(mute_end(*this, squared(survey.traces[first + i])),
                      &survey.traces[first + i]);
    }
    for (std::size_t i = starts[gather]; const auto& [mute, one] : by_mute) {
      mutes[i] = mute;
      squared_offsets[i] = squared(*one);
      survey.read(*one, view_as<float>(traces.bytes()).subspan(padding + i++ * pitch, samples));
    }
  });
}

double Gathers::live_samples() const {
  double count = 0;
  for (const auto mute : mutes) count += static_cast<double>(samples - mute);
  return count;
}

const float* Gathers::trace(std::size_t i) const {
  return &view_as<const float>(traces.bytes())[padding + i * pitch];
}

}  // namespace bench::nmo
