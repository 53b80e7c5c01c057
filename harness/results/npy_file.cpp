#include "harness/results/npy_file.hpp"

#include <map>

#include <fmt/format.h>

#include "harness/results/npy_header.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

// NumPy takes a name, or else a kind and size or one of C's letters after an optional byte order.
bool spells(std::string_view type, const ElementFacts& facts) {
  static const std::map<std::string_view, std::string_view> aliases{
      {"b", "i1"}, {"B", "u1"},    {"h", "i2"},      {"H", "u2"},     {"i", "i4"}, {"I", "u4"},
      {"l", "i8"}, {"L", "u8"},    {"q", "i8"},      {"Q", "u8"},     {"e", "f2"}, {"f", "f4"},
      {"d", "f8"}, {"half", "f2"}, {"single", "f4"}, {"double", "f8"}};
  if (type == facts.numpy) return true;
  if (type.find_first_of("<>=|") == 0) type.remove_prefix(1);
  return (aliases.contains(type) ? aliases.at(type) : type) == facts.code.substr(1);
}

NpyHeader checked_header(const InputFile& file, const ElementFacts& facts) {
  std::string start(std::min(file.size(), npy_header_limit), '\0');
  file.read(0, std::as_writable_bytes(std::span(start)));
  auto header = parse_npy_header(start);
  if (!spells(header.type, facts)) {
    throw UsageError(fmt::format("it holds {}, but {} needs {}; save array.astype('{}')",
                                 one_line(header.type), facts.name, facts.code, facts.numpy));
  }
  // Nothing tells whether the kernel wants such a matrix by rows or by columns.
  if (header.fortran_order &&
      std::ranges::count_if(header.shape, [](std::size_t side) { return side > 1; }) > 1) {
    throw UsageError("it is in Fortran order; save numpy.ascontiguousarray(array)");
  }
  auto promised = static_cast<double>(facts.size);
  for (const auto side : header.shape) promised *= static_cast<double>(side);
  if (promised > static_cast<double>(file.size() - header.size)) {
    throw UsageError(fmt::format("its header promises {:.0f} bytes of values, but it has {}",
                                 promised, file.size() - header.size));
  }
  return header;
}

void reverse_each(std::span<std::byte> values, std::size_t size) {
  for (; !values.empty(); values = values.subspan(size)) std::ranges::reverse(values.first(size));
}

}  // namespace

NpyFile::NpyFile(const std::filesystem::path& path, const Element& element, const Shape& shape)
    : file_(path), size_(volume(shape) * facts_of(element).size) {
  const auto header = npy_header(facts_of(element).code, shape);
  header_size_ = header.size();
  file_.write(0, header);
}

void NpyFile::write(std::size_t offset, std::span<const std::byte> bytes) {
  file_.write(header_size_ + offset, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  written_ = std::max(written_, offset + bytes.size());
}

void save_npy(const std::filesystem::path& path, const Array& array) {
  NpyFile file(path, array.element, array.shape);
  for_each_piece(array, [&](std::size_t first, std::span<const std::byte> piece) {
    file.write(first * array.element_size(), piece);
  });
  file.commit();
}

Array open_npy(const std::filesystem::path& path, const Element& element) {
  const auto file = std::make_shared<const InputFile>(path);
  const auto& facts = facts_of(element);
  try {
    const auto header = checked_header(*file, facts);
    return {element, header.shape,
            [file, start = header.size, size = facts.size,
             big_endian = header.type.starts_with('>')](std::size_t first, auto out) {
              file->read(start + first * size, out);
              if (big_endian) reverse_each(out, size);
            }};
  } catch (const std::exception& error) {
    throw UsageError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace bench
