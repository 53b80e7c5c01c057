#include "harness/verifying/saved_outputs.hpp"

#include <limits>

#include "harness/verifying/output_keeper.hpp"

namespace bench {
namespace {

Array saved(const std::string& stem, const Buffer& output) {
  return open_npy(output_file(stem, output), output.values.element);
}

Tolerance tolerance_of(const Buffer& output) {
  return output.tolerance.value_or(Tolerance{});
}

}  // namespace

SavedOutputs::SavedOutputs(Job job) : outputs_(std::move(job.buffers)) {
  std::erase_if(outputs_, [](const Buffer& buffer) { return !buffer.is_output; });
}

bool SavedOutputs::exist(const std::string& stem) const {
  return !stem.empty() && std::ranges::all_of(outputs_, [&](const Buffer& output) {
    return std::filesystem::exists(output_file(stem, output));
  });
}

Deviation SavedOutputs::between(const std::string& found, const std::string& expected) const {
  Deviation all;
  for (const auto& output : outputs_)
    all.add(deviation_between(saved(found, output), saved(expected, output), tolerance_of(output)));
  return all;
}

bool SavedOutputs::agree(const std::string& found, const std::string& expected) const {
  return exist(found) && exist(expected) && between(found, expected).count == 0;
}

Deviation SavedOutputs::from_expected(const std::string& found) const {
  Deviation all;
  for (const auto& output : outputs_) {
    if (!output.needs_second_opinion)
      all.add(deviation_between(saved(found, output), output.values, tolerance_of(output)));
  }
  return all;
}

std::vector<KeptOutput> SavedOutputs::record(const std::string& stem, double spread) const {
  std::vector<KeptOutput> kept;
  for (const auto& output : outputs_) {
    kept.push_back({.name = output.name,
                    .type = std::string(facts_of(output.values.element).name),
                    .file = std::filesystem::path(output_file(stem, output)).filename(),
                    .digest = digest_of(saved(stem, output)),
                    .tolerance = tolerance_of(output),
                    // JSON has no infinity.
                    .spread = std::min(spread, std::numeric_limits<double>::max())});
  }
  return kept;
}

}  // namespace bench
