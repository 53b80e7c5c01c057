#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "harness/results/json.hpp"

// The JSON library in full, with our rules for plain values. Include this in its place.

// The library would cast any number, even one that does not fit.
template <class T>
struct nlohmann::adl_serializer<
    T, std::enable_if_t<std::is_unsigned_v<T> && !std::is_same_v<T, bool>>> {
  template <class AnyJson>
  static void to_json(AnyJson& json, T value) {
    nlohmann::to_json(json, value);
  }
  static void from_json(const bench::Json& json, T& value) {
    const auto number = json.get<long double>();
    if (!(number >= 0 && number <= std::numeric_limits<T>::max()) || number != std::floor(number))
      throw std::range_error(json.dump() + " is not a count");
    value = static_cast<T>(number);
  }
};

// An empty optional is null.
template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(bench::Json& json, const std::optional<T>& value) {
    json = value ? bench::Json(*value) : bench::Json();
  }
  static void from_json(const bench::Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.get<T>());
  }
};

namespace bench {

// The keys of a record for which no default can honestly stand. Specialise it before the record's
// BENCH_JSON_FIELDS.
template <class Record>
constexpr std::initializer_list<const char*> required_keys{};

inline void require_keys(const Json& object, std::initializer_list<const char*> keys) {
  if (!object.is_object())
    throw std::runtime_error(std::string("type must be object, but is ") + object.type_name());
  for (const char* key : keys) {
    if (!object.contains(key)) throw std::runtime_error(std::string("it has no ") + key);
  }
}

// A key that is absent leaves `value` as it is, so that a format can gain keys.
// What is thrown names the way to the fault, as in "results: sizes: -1 is not a count".
template <class T>
void read_field(const Json& object, const char* key, T& value) {
  const auto field = object.find(key);
  if (field == object.end()) return;
  try {
    field->get_to(value);
  } catch (const std::exception& error) {
    throw std::runtime_error(key + (": " + cause_of(error)));
  }
}

}  // namespace bench

#define BENCH_JSON_READ(field) read_field(nlohmann_json_j, #field, nlohmann_json_t.field);

// Defines to_json and from_json for a struct. The library's own macro cannot keep the fields'
// order, nor name the one at fault.
#define BENCH_JSON_FIELDS(Type, ...)                                         \
  void to_json(Json& nlohmann_json_j, const Type& nlohmann_json_t) {         \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__)) \
  }                                                                          \
  void from_json(const Json& nlohmann_json_j, Type& nlohmann_json_t) {       \
    require_keys(nlohmann_json_j, required_keys<Type>);                      \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(BENCH_JSON_READ, __VA_ARGS__))  \
  }
