#include "harness/verifying/comparison.hpp"

#include <gmock/gmock.h>

#include "harness/cases/random.hpp"
#include "harness/verifying/poison.hpp"
#include "tests/unit/properties.hpp"

namespace bench {
namespace {

std::vector<std::byte> bytes_of(const Array& array) {
  std::vector<std::byte> bytes(array.bytes());
  fill_in_parallel(array, 0, bytes);
  return bytes;
}

// Compares in two pieces, cut at `cut` bytes.
std::string complaint(const Array& expected, std::span<const std::byte> found,
                      std::size_t cut = 0) {
  const Buffer buffer{"out", expected, true};
  Comparison comparison(buffer);
  comparison.add(0, found.first(cut));
  comparison.add(cut, found.subspan(cut));
  try {
    comparison.conclude();
    return {};
  } catch (const WrongResult& wrong) {
    return wrong.what();
  }
}

TEST(Comparison, FindsAnySingleBitAndNothingElse) {
  for_all([] {
    const auto count = any_size(1, 200000);
    const auto expected = random_floats(count, 7);
    auto found = bytes_of(expected);
    const auto cut = 4 * any_size(0, count);
    RC_ASSERT(complaint(expected, found, cut).empty());
    const auto at = any_size(0, found.size() - 1);
    found[at] ^= std::byte{1} << any_size(0, 7);
    RC_ASSERT(complaint(expected, found, cut)
                  .starts_with("1 of " + std::to_string(count) + " values in out wrong: [" +
                               std::to_string(at / 4) + "]"));
  });
}

TEST(Comparison, ShowsTheFirstFewAndCountsAll) {
  const std::vector<std::uint32_t> found{1, 9, 9, 9, 9};
  EXPECT_EQ(complaint(array_of<std::uint32_t>({1, 2, 3, 4, 5}), std::as_bytes(std::span(found))),
            "4 of 5 values in out wrong: [1] is 9, not 2; [2] is 9, not 3; [3] is 9, not 4");
}

TEST(Comparison, TellsUnwrittenFromWrong) {
  const auto expected = random_words(100, 1);
  auto found = bytes_of(expected);
  std::fill(found.begin() + 360, found.end(), poisons.front());
  EXPECT_EQ(complaint(expected, found), "10 of 100 values in out never written, the first at [90]");
}

TEST(RandomData, AnyPieceEqualsThatPartOfTheWhole) {
  for_all([] {
    const auto array = random_bytes(any_size(1, 20000), 3);
    const auto whole = bytes_of(array);
    const auto first = any_size(0, whole.size() - 1);
    std::vector<std::byte> piece(any_size(1, whole.size() - first));
    array.fill(first, piece);
    RC_ASSERT(std::equal(piece.begin(), piece.end(), &whole[first]));
  });
}

TEST(RandomData, DiffersBySeedAndPastFourBillion) {
  EXPECT_NE(random_word(1, 5), random_word(2, 5));
  EXPECT_NE(random_word(1, 5), random_word(1, 5 + (1ULL << 32)));
}

}  // namespace
}  // namespace bench
