#pragma once

#include <cstddef>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/cases/job.hpp"
#include "harness/verifying/deviation.hpp"
#include "harness/verifying/poison.hpp"
#include "harness/verifying/symptoms.hpp"

namespace bench {

struct WrongResult : std::runtime_error {
  explicit WrongResult(const std::string& summary, Symptoms seen = {})
      : std::runtime_error(summary), symptoms(std::move(seen)) {}
  Symptoms symptoms;
};

// Compares an output, piece by piece and bit for bit, with what it must hold.
class Comparison {
 public:
  // `on_difference` is called with the index of each wrong element, from several threads.
  explicit Comparison(const Buffer& output, std::byte poison = poisons.front(),
                      std::function<void(std::size_t)> on_difference = {})
      : output_(output), poison_(poison), on_difference_(std::move(on_difference)) {}

  // `found` starts `offset` bytes into the output, and holds whole elements.
  void add(std::size_t offset, std::span<const std::byte> found);

  // Throws WrongResult, saying what differs, unless all that was added is right.
  void conclude() const;
  bool is_right() const { return differing_ == 0; }

 private:
  void compare_piece(std::size_t first, std::span<const std::byte> found);
  std::string describe(const Mismatch& mismatch) const;

  const Buffer& output_;
  std::byte poison_;
  std::function<void(std::size_t)> on_difference_;
  std::mutex mutex_;
  std::size_t differing_ = 0;
  std::size_t unwritten_ = 0;
  std::vector<Mismatch> earliest_;
  Deviation deviation_;
};

}  // namespace bench
