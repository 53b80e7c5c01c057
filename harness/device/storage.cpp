#include "harness/device/storage.hpp"

#include <cstring>

#include <fmt/core.h>

#include "harness/support/parallel.hpp"
#include "harness/verifying/comparison.hpp"
#include "harness/verifying/poison.hpp"

namespace bench {
namespace {

constexpr std::size_t piece_limit = 64 << 20;
constexpr std::byte unread_mark{0x04};

}  // namespace

Storage::Storage(Session& session, const Buffer& buffer, std::size_t guard_size)
    : session_(session), buffer_(buffer), size_(buffer.values.bytes()), guard_(guard_size) {
  const auto total = size_ + 2 * guard_;
  switch (buffer.place) {
    case Place::device:
      whole_ = compute::buffer(session.context(), total);
      content_ = guard_ == 0 ? whole_
                             : whole_.create_subbuffer(buffer.is_output ? CL_MEM_READ_WRITE : 0,
                                                       guard_, size_);
      break;
    case Place::image:
      image_ =
          compute::image2d(session.context(), buffer.values.shape.at(1), buffer.values.shape.at(0),
                           compute::image_format(CL_RGBA, CL_UNSIGNED_INT32), CL_MEM_READ_ONLY);
      break;
    case Place::pinned:
      pinned_ = session.allocate_pinned(total);
      host_ = pinned_->bytes();
      break;
    case Place::pageable:
      host_ = pageable_.emplace(Mapping::anonymous(total)).bytes();
      break;
  }
}

void Storage::stream(Direction direction, std::size_t offset, std::size_t size,
                     const Visitor& visit) {
  for (std::size_t done = 0; done < size; done += piece_limit) {
    const auto length = std::min(piece_limit, size - done);
    const auto piece =
        on_device() ? session_.staging(length) : host_.subspan(offset + done, length);
    if (on_device() && direction == Direction::out) {
      // A read that moves nothing must not pass for what the staging memory held before.
      std::ranges::fill(piece.first(std::min(length, guard_bytes)), unread_mark);
      session_.queue().enqueue_read_buffer(whole_, offset + done, length, piece.data());
    }
    visit(done, piece);
    if (on_device() && direction == Direction::in) write(offset + done, piece);
    session_.uplink().advance();
  }
}

void Storage::write(std::size_t offset, std::span<const std::byte> piece) {
  if (buffer_.place == Place::image) {  // its width is a power of two, so a piece is whole rows
    const auto& shape = buffer_.values.shape;
    const auto row = size_ / shape[0];
    const std::array<std::size_t, 3> origin{0, offset / row, 0};
    const std::array<std::size_t, 3> region{shape[1], piece.size() / row, 1};
    session_.queue().enqueue_write_image(image_, origin.data(), region.data(), piece.data());
  } else {
    session_.queue().enqueue_write_buffer(whole_, offset, piece.size(), piece.data());
  }
  session_.queue().finish();  // a blocking write may return before the bytes have arrived
}

void Storage::upload() {
  stream(Direction::in, guard_, size_, [&](std::size_t offset, std::span<std::byte> piece) {
    fill_in_parallel(buffer_.values, offset / buffer_.values.element_size(), piece);
  });
  fill_guards();
}

void Storage::poison_all(std::byte poison) {
  const bool was_mapped = mapped_ != nullptr;
  unmap();
  fill(poison, guard_, size_);
  fill_guards();
  if (!was_mapped) return;
  // The driver's copy on the host holds the right answer already, and must lose it too.
  map();
  const auto end = std::min(size_, guard_bytes);
  if (!is_all(mapped_->bytes().first(end), poison) || !is_all(mapped_->bytes().last(end), poison))
    throw WrongResult(fmt::format("a new map of {} still shows its old contents", buffer_.name));
  unmap();
}

void Storage::fill_guards() {
  if (guard_ == 0) return;
  for (const auto offset : {std::size_t{0}, guard_ + size_}) fill(guard_mark, offset, guard_);
}

void Storage::fill(std::byte mark, std::size_t offset, std::size_t size) {
  if (on_device() && session_.device().check_version(1, 2)) {
    // Whole words where possible: some drivers fill bytes far more slowly.
    const std::array pattern{mark, mark, mark, mark};
    session_.queue().enqueue_fill_buffer(whole_, pattern.data(), (offset | size) % 4 == 0 ? 4 : 1,
                                         offset, size);
    session_.queue().finish();
    return;
  }
  stream(Direction::in, offset, size, [mark](std::size_t, std::span<std::byte> piece) {
    parallel_for(piece.size(), 4 << 20, [&](std::size_t begin, std::size_t end) {
      std::memset(&piece[begin], static_cast<int>(mark), end - begin);
    });
  });
}

void Storage::read(const Visitor& visit) {
  if (mapped_) {
    visit(0, mapped_->bytes());
  } else {
    stream(Direction::out, guard_, size_, visit);
  }
}

void Storage::check_guards() {
  for (const auto offset : {std::size_t{0}, guard_ + size_}) {
    stream(Direction::out, offset, guard_, [&](std::size_t, std::span<std::byte> guard) {
      if (is_all(guard, guard_mark)) return;
      throw WrongResult(
          fmt::format("memory {} of {} was overwritten",
                      offset == 0 ? "before the start" : "past the end", buffer_.name),
          {.stray_write = true});
    });
  }
}

void Storage::check_reading() {
  stream(Direction::out, 0, guard_, [&](std::size_t, std::span<std::byte> guard) {
    if (is_all(guard, unread_mark))
      throw WrongResult(buffer_.name + " is wrong, as reading it from the device moves nothing");
  });
}

void Storage::map() {
  mapped_ = std::make_unique<MappedBuffer>(session_.queue(), whole_, CL_MAP_READ, guard_, size_);
}

}  // namespace bench
