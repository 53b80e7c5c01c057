#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include <boost/compute/image/image2d.hpp>

#include "harness/cases/job.hpp"
#include "harness/device/session.hpp"
#include "harness/support/mapping.hpp"

namespace bench {

// The memory behind one Buffer of a job. It may lie between two guard regions.
class Storage {
 public:
  // Called with each piece in turn, and its offset in bytes.
  using Visitor = std::function<void(std::size_t, std::span<std::byte>)>;

  Storage(Session& session, const Buffer& buffer, std::size_t guard_size);

  const Buffer& buffer() const { return buffer_; }
  bool on_device() const { return buffer_.place == Place::device || buffer_.place == Place::image; }
  std::size_t size() const { return size_; }

  // The content without its guards, on the device or on the host.
  cl_mem memory() const { return buffer_.place == Place::image ? image_.get() : content_.get(); }
  std::byte* host_data() const { return host_.data() + guard_; }

  // Both renew the guards too.
  void upload();
  void poison_all(std::byte poison);
  void read(const Visitor& visit);

  // Throws WrongResult if a guard region was written.
  void check_guards();

  // Throws WrongResult if reading from the device moves nothing.
  void check_reading();

  void map();
  void unmap() { mapped_.reset(); }

 private:
  enum class Direction { in, out };

  // Streams [offset, offset + size) of the whole, guards included, in pieces of bounded size.
  void stream(Direction direction, std::size_t offset, std::size_t size, const Visitor& visit);

  void write(std::size_t offset, std::span<const std::byte> piece);
  void fill(std::byte mark, std::size_t offset, std::size_t size);
  void fill_guards();

  Session& session_;
  const Buffer& buffer_;
  std::size_t size_;
  std::size_t guard_;
  compute::buffer whole_;
  compute::buffer content_;
  compute::image2d image_;
  std::unique_ptr<MappedBuffer> mapped_;
  std::unique_ptr<MappedBuffer> pinned_;
  std::optional<Mapping> pageable_;
  std::span<std::byte> host_;
};

}  // namespace bench
