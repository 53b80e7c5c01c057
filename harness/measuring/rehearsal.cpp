#include "harness/measuring/rehearsal.hpp"

#include <vector>

#include "harness/measuring/expectations.hpp"

namespace bench {

void rehearse(const Case& entry, const DeviceInfo& device, const Request& request) {
  std::vector<std::byte> space(16 << 20);
  for (std::size_t piece = 0, pieces = 1; piece < pieces; ++piece) {
    Setup setup(device, request.sizes, request.tuning, piece);
    auto job = entry.describe(setup);
    if (job.prepare) job.prepare(job);
    pieces = job.pieces;
    const Expectations expectations(job, request);
    for (const auto& buffer : job.buffers) {
      const auto& array = buffer.values;
      for (std::size_t done = 0; done < array.bytes(); done += space.size()) {
        fill_in_parallel(array, done / array.element_size(),
                         std::span(space).first(std::min(space.size(), array.bytes() - done)));
      }
    }
  }
}

}  // namespace bench
