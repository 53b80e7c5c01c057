#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "harness/support/descriptor.hpp"

// Each function throws a UsageError that names the file and the cause.
namespace bench {

// Refuses a file of more than `limit` bytes. A pipe is read for as long as it has a writer.
std::string read_file(const std::filesystem::path& path, std::size_t limit);

// The same for a file that we found in a folder, and that the user has not named: a link, a pipe
// or a device is refused.
std::string read_found_file(const std::filesystem::path& path, std::size_t limit);

// A regular file, to be read in parts and from any thread.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);

  std::size_t size() const { return size_; }
  void read(std::size_t offset, std::span<std::byte> bytes) const;

 private:
  std::filesystem::path path_;
  Descriptor file_;
  std::size_t size_ = 0;
};

void create_folder(const std::filesystem::path& path);

// Creates `folder / relative`, and returns that. No part of `relative` may be a link.
std::filesystem::path create_subfolder(std::filesystem::path folder,
                                       const std::filesystem::path& relative);

// A file that takes its name only once it is whole: until commit(), what was there stays.
// A link of that name is replaced, and not followed.
class PendingFile {
 public:
  explicit PendingFile(std::filesystem::path path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  void write(std::size_t offset, std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  Descriptor file_;
};

void replace_file(const std::filesystem::path& path, std::string_view content);

}  // namespace bench
