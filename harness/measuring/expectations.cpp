#include "harness/measuring/expectations.hpp"

#include <cstring>

#include "harness/verifying/output_keeper.hpp"

namespace bench {

Expectations::Expectations(Job& job, const Request& request) {
  const auto& opinion = request.second_opinion;
  for (auto& buffer : job.buffers) {
    auto& array = buffer.values;
    if (!array.key.empty()) attach_reference(job, array, request.reference_offsets);
    if (!buffer.needs_second_opinion && !(opinion.is_void && buffer.is_output)) continue;
    if (opinion.stem.empty()) {
      complete_ = false;
      array.fill = [](std::size_t, auto out) { std::ranges::fill(out, std::byte{}); };
      buffer.accepts = [](auto...) { return true; };
    } else {
      array.fill = open_npy(output_file(opinion.stem, buffer), array.element).fill;
    }
  }
}

void Expectations::attach_reference(Job& job, Array& array, const Values& offsets) {
  if (const auto known = offsets.find(array.key); known != offsets.end()) {
    references_.push_back(
        Mapping::for_reading(references_descriptor, known->second, array.bytes()));
  } else {  // the job has changed since it was planned, to fit the kernel's work-group limit
    array.fill(0, references_.emplace_back(Mapping::anonymous(array.bytes())).bytes());
  }
  const auto stored = references_.back().bytes();
  array.fill = [stored, size = array.element_size()](std::size_t first, auto out) {
    std::memcpy(out.data(), &stored[first * size], out.size());
  };
  if (job.work_in_reference && &array == &job.buffers.front().values)
    job.work = job.work_in_reference(stored);
}

}  // namespace bench
