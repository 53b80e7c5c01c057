#include "harness/support/files.hpp"

#include <array>
#include <random>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <fmt/core.h>

#include "harness/support/errors.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/text.hpp"

namespace bench {

namespace {

std::string read_all(const Descriptor& file, const std::string& action, std::size_t limit) {
  constexpr int look_up_ms = 50;
  std::string content;
  std::array<char, 65536> block;
  while (const auto size = read(file.get(), block.data(), block.size())) {
    if (size < 0 && errno != EAGAIN) throw_errno(action);
    if (size < 0) {
      pollfd readable{file.get(), POLLIN, 0};
      poll(&readable, 1, look_up_ms);
      throw_if_interrupted();
      continue;
    }
    content.append(block.data(), size);
    if (content.size() > limit) {
      throw UsageError(fmt::format("{}: it is larger than the limit of {}", action,
                                   readable_bytes(static_cast<double>(limit))));
    }
  }
  return content;
}

// Nobody can have put a link under a name that nobody can guess.
std::filesystem::path draft_name(const std::filesystem::path& path) {
  std::random_device entropy;
  return path.parent_path() / fmt::format(".{:08x}{:08x}.part", entropy(), entropy());
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
  const auto action = "cannot read " + path.string();
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file.is_open()) throw_errno(action);
  return read_all(file, action, limit);
}

std::string read_found_file(const std::filesystem::path& path, std::size_t limit) {
  const auto action = "cannot read " + path.string();
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) throw_errno(action);
  if (S_ISLNK(status.st_mode)) throw UsageError(action + ": it is a link, which is not followed");
  if (!S_ISREG(status.st_mode)) throw UsageError(action + ": it is not a regular file");
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW));
  if (!file.is_open()) throw_errno(action);
  return read_all(file, action, limit);
}

InputFile::InputFile(std::filesystem::path path)
    : path_(std::move(path)), file_(open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status{};
  if (!file_.is_open() || fstat(file_.get(), &status) != 0)
    throw_errno("cannot read " + path_.string());
  if (!S_ISREG(status.st_mode)) throw UsageError(path_.string() + " is not a regular file");
  size_ = status.st_size;
}

void InputFile::read(std::size_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const auto size = pread(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (size < 0) throw_errno("cannot read " + path_.string());
    if (size == 0) throw UsageError(path_.string() + " became shorter while it was being read");
    bytes = bytes.subspan(size);
    offset += size;
  }
}

void create_folder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw UsageError(fmt::format("cannot create {}: {}", path.string(), error.message()));
}

std::filesystem::path create_subfolder(std::filesystem::path folder,
                                       const std::filesystem::path& relative) {
  for (const auto& part : relative) {
    folder /= part;
    if (std::error_code ignored; std::filesystem::is_symlink(folder, ignored))
      throw UsageError("cannot write into " + folder.string() +
                       ": it is a link, which is not followed");
    create_folder(folder);
  }
  return folder;
}

PendingFile::PendingFile(std::filesystem::path path)
    : path_(std::move(path)), draft_(draft_name(path_)) {
  // Root could replace /dev/null or /dev/stdout.
  if (std::error_code ignored;
      std::filesystem::is_other(path_, ignored) || path_.parent_path() == "/dev")
    throw UsageError("cannot write " + path_.string() + ": it is not a regular file");
  file_ = Descriptor(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file_.is_open()) fail();
}

PendingFile::~PendingFile() {
  unlink(draft_.c_str());
}

void PendingFile::write(std::size_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written =
        pwrite(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0) fail();
    bytes.remove_prefix(written);
    offset += written;
  }
}

void PendingFile::commit() {
  // Network file systems report a full disk only at close.
  if (close(file_.release()) != 0 || rename(draft_.c_str(), path_.c_str()) != 0) fail();
}

void PendingFile::fail() const {
  throw_errno("cannot write " + path_.string());
}

void replace_file(const std::filesystem::path& path, std::string_view content) {
  PendingFile file(path);
  file.write(0, content);
  file.commit();
}

}  // namespace bench
