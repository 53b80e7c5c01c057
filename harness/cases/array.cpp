#include "harness/cases/array.hpp"

#include "harness/support/parallel.hpp"
#include "harness/support/text.hpp"

namespace bench {

std::string sample_fingerprint(const Array& array) {
  constexpr std::size_t stretch = 1024;
  const auto stride = std::max(stretch, array.count() / 256);
  std::string sample;
  for (std::size_t first = 0; first < array.count(); first += stride) {
    const auto size = std::min(stretch, array.count() - first) * array.element_size();
    sample.resize(sample.size() + size);
    array.fill(first, std::as_writable_bytes(std::span(sample).last(size)));
  }
  return fingerprint(sample);
}

void for_each_piece(
    const Array& array,
    const std::function<void(std::size_t first, std::span<const std::byte>)>& visit) {
  constexpr std::size_t piece_count = 1 << 16;
  std::vector<std::byte> piece;
  for (std::size_t first = 0; first < array.count(); first += piece_count) {
    piece.resize(std::min(piece_count, array.count() - first) * array.element_size());
    array.fill(first, piece);
    visit(first, piece);
  }
}

void fill_in_parallel(const Array& array, std::size_t first, std::span<std::byte> out) {
  constexpr std::size_t piece_bytes = 1 << 20;
  const auto size = array.element_size();
  parallel_for(out.size(), piece_bytes, [&](std::size_t begin, std::size_t end) {
    array.fill(first + begin / size, out.subspan(begin, end - begin));
  });
}

}  // namespace bench
