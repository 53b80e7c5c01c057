#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "harness/cases/element.hpp"
#include "harness/support/mapping.hpp"

namespace bench {

using Shape = std::vector<std::size_t>;

inline std::size_t volume(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies<>());
}

template <class T, class Byte>
std::span<T> view_as(std::span<Byte> bytes) {
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
}

// The values of an array, as a recipe. Nothing is computed until the harness asks.
struct Array {
  Element element;
  Shape shape;
  // Writes the elements from index `first` on. Called from several threads.
  std::function<void(std::size_t first, std::span<std::byte> out)> fill;
  // Set for a costly reference. `fill` is then called once a run, for the whole array and outside
  // any worker; arrays with one key share the result.
  std::string key;

  std::size_t element_size() const { return facts_of(element).size; }
  std::size_t count() const { return volume(shape); }
  std::size_t bytes() const { return count() * element_size(); }
};

// An array that is cheap to make piece by piece: fill(first, std::span<T>).
template <class T, class Fill>
Array generated(Shape shape, Fill fill) {
  return {T{}, std::move(shape),
          [fill = std::move(fill)](std::size_t first, auto out) { fill(first, view_as<T>(out)); }};
}

// An array whose element i is value(i).
template <class T, class Value>
Array by_index(Shape shape, Value value) {
  return generated<T>(std::move(shape),
                      [value = std::move(value)](std::size_t first, std::span<T> out) {
                        for (auto& element : out) element = static_cast<T>(value(first++));
                      });
}

// An array that is costly to make: compute(std::span<T>) writes all of it.
template <class T, class Compute>
Array reference(std::string key, Shape shape, Compute compute) {
  return {T{}, std::move(shape),
          [compute = std::move(compute)](std::size_t, std::span<std::byte> out) {
            compute(view_as<T>(out));
          },
          std::move(key)};
}

template <class T>
Array array_of(std::vector<T> values) {
  const Shape shape{values.size()};
  return generated<T>(shape, [values = std::move(values)](std::size_t first, std::span<T> out) {
    std::copy_n(values.data() + first, out.size(), out.data());
  });
}

// Calls array.fill on every core.
void fill_in_parallel(const Array& array, std::size_t first, std::span<std::byte> out);

// In order, and without holding the whole array.
void for_each_piece(
    const Array& array,
    const std::function<void(std::size_t first, std::span<const std::byte>)>& visit);

// Of at most 256 stretches of the values, evenly spread, so that it is quick for any size.
std::string sample_fingerprint(const Array& array);

// A whole array in host memory.
template <class T>
class Realised {
 public:
  explicit Realised(const Array& array) : memory_(Mapping::anonymous(array.bytes())) {
    fill_in_parallel(array, 0, memory_.bytes());
  }

  std::span<const T> values() const { return view_as<const T>(memory_.bytes()); }

 private:
  Mapping memory_;
};

}  // namespace bench
