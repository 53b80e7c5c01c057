#include "harness/verifying/comparison.hpp"

#include <cstring>

#include <fmt/format.h>

#include "harness/support/parallel.hpp"

namespace bench {
namespace {

constexpr std::size_t piece_bytes = 1 << 18;  // stays in the cache between making and comparing
constexpr std::size_t shown_mismatches = 3;
constexpr std::size_t kept_mismatches = 100;

}  // namespace

void Comparison::add(std::size_t offset, std::span<const std::byte> found) {
  parallel_for(found.size(), piece_bytes, [&](std::size_t begin, std::size_t end) {
    compare_piece((offset + begin) / output_.values.element_size(),
                  found.subspan(begin, end - begin));
  });
}

void Comparison::compare_piece(std::size_t first, std::span<const std::byte> found) {
  static thread_local std::vector<std::byte> space(piece_bytes);
  const auto& array = output_.values;
  const auto expected = std::span(space).first(found.size());
  array.fill(first, expected);
  if (std::memcmp(found.data(), expected.data(), found.size()) == 0) return;

  const auto size = array.element_size();
  std::size_t differing = 0;
  std::size_t unwritten = 0;
  std::vector<Mismatch> earliest;
  Deviation deviation;
  for (std::size_t at = 0; at < found.size(); at += size) {
    const auto element = found.subspan(at, size);
    if (std::memcmp(element.data(), &expected[at], size) == 0) continue;
    const auto index = first + at / size;
    const bool poisoned = is_all(element, poison_);
    const auto value = [&] { return value_of(array.element, element); };
    // In a narrow type the poison is a likely value too.
    if ((!poisoned || size < sizeof(float)) && output_.accepts &&
        output_.accepts(index, value(), value_of(array.element, expected.subspan(at)))) {
      continue;
    }
    if (on_difference_) on_difference_(index);
    unwritten += poisoned ? 1 : 0;
    if (output_.tolerance && (!poisoned || size < sizeof(float))) {
      deviation.add(facts_of(array.element), value(),
                    value_of(array.element, expected.subspan(at)));
    }
    if (++differing > kept_mismatches) continue;
    earliest.push_back({output_.first + index, static_cast<double>(value()),
                        text_of(array.element, element),
                        text_of(array.element, expected.subspan(at)), poisoned});
  }

  const std::scoped_lock lock(mutex_);
  differing_ += differing;
  unwritten_ += unwritten;
  deviation_.add(deviation);
  earliest_.insert(earliest_.end(), earliest.begin(), earliest.end());
  std::ranges::sort(earliest_, {}, &Mismatch::index);
  earliest_.resize(std::min(earliest_.size(), kept_mismatches));
}

std::string Comparison::describe(const Mismatch& mismatch) const {
  if (mismatch.unwritten) return fmt::format("[{}] was never written", mismatch.index);
  if (output_.explain) return output_.explain(mismatch);
  return fmt::format("[{}] is {}, not {}", mismatch.index, mismatch.found_text,
                     mismatch.expected_text);
}

void Comparison::conclude() const {
  if (differing_ == 0) return;
  std::vector<std::string> examples;
  for (auto mismatch : earliest_) {
    mismatch.leads = examples.empty();
    examples.push_back(describe(mismatch));
  }
  const Symptoms symptoms{
      fmt::format("{}\n", fmt::join(examples, "\n")),
      static_cast<double>(differing_) / static_cast<double>(output_.values.count()),
      unwritten_ == differing_};
  const auto extent =
      fmt::format("{} of {} values in {}", differing_, output_.values.count(), output_.name);
  if (symptoms.only_unwritten) {
    throw WrongResult(
        fmt::format("{} never written, the first at [{}]", extent, earliest_.front().index),
        symptoms);
  }
  examples.resize(std::min(examples.size(), shown_mismatches));
  if (output_.explain) {
    // Such words stand best on their own, so the first leads.
    const auto first = examples.front();
    examples.front() = extent + " wrong";
    throw WrongResult(fmt::format("{} ({})", first, fmt::join(examples, "; ")), symptoms);
  }
  if (deviation_.count > 0) examples.push_back("largest error: " + deviation_.text());
  throw WrongResult(fmt::format("{} wrong: {}", extent, fmt::join(examples, "; ")), symptoms);
}

}  // namespace bench
