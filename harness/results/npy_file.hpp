#pragma once

#include <filesystem>

#include "harness/cases/array.hpp"
#include "harness/support/files.hpp"

namespace bench {

// Writes a .npy file piece by piece, so that a large output needs no copy in memory.
class NpyFile {
 public:
  NpyFile(const std::filesystem::path& path, const Element& element, const Shape& shape);

  // `offset` counts bytes of the values.
  void write(std::size_t offset, std::span<const std::byte> bytes);
  bool is_whole() const { return written_ == size_; }
  void commit() { file_.commit(); }

 private:
  PendingFile file_;
  std::size_t header_size_;
  std::size_t size_;
  std::size_t written_ = 0;
};

void save_npy(const std::filesystem::path& path, const Array& array);

// Reads the header now, and values only when they are asked for. Throws a UsageError, naming the
// file, unless it is whole, in C order and of type `element`.
Array open_npy(const std::filesystem::path& path, const Element& element);

}  // namespace bench
