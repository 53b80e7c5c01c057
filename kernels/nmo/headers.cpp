#include "kernels/nmo/headers.hpp"

namespace bench::nmo {

std::vector<unsigned char> read_bytes(const InputFile& file, std::size_t position, std::size_t size,
                                      ByteOrder order) {
  std::vector<unsigned char> bytes(size);
  file.read(position, std::as_writable_bytes(std::span(bytes)));
  if (order == ByteOrder::swapped_pairs) {
    for (std::size_t i = 1; i < size; i += 2) std::swap(bytes[i - 1], bytes[i]);
  }
  return bytes;
}

}  // namespace bench::nmo
