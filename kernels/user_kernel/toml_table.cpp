#include "kernels/user_kernel/toml_table.hpp"

#include <fmt/format.h>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace bench::user {
namespace {

constexpr std::size_t size_limit = 64 << 10;
constexpr std::ptrdiff_t dot_limit = 2000;  // the parser recurses on each dot of a key
constexpr double count_limit = 0x1p40;

}  // namespace

TomlTable::TomlTable(const toml::table& table, std::string file, std::string subject,
                     std::initializer_list<std::string_view> keys)
    : table_(table), file_(std::move(file)), subject_(std::move(subject)) {
  for (const auto& [key, value] : table) {
    if (std::ranges::count(keys, key.str()) > 0) continue;
    refuse(key.str(), fmt::format("is not a key here; there are {}", fmt::join(keys, ", ")));
  }
}

const toml::node& TomlTable::node(std::string_view key) const {
  if (!has(key)) refuse(key, "is missing");
  return *table_.get(key);
}

std::string TomlTable::text(std::string_view key) const {
  const auto value = node(key).value_exact<std::string>();
  if (!value || value->find('\0') != std::string::npos) refuse(key, "must be text in quotes");
  return *value;
}

double TomlTable::amount(std::string_view key) const {
  const double value = node(key).value_or(-1.0);
  if (std::isnan(value) || value < 0 || value > 1e30) refuse(key, "must be a number from 0 up");
  return value;
}

std::size_t TomlTable::count_in(const toml::node& value, std::string_view key) const {
  const double number = value.value_or(0.0);
  if (number != std::floor(number) || number < 1 || number > count_limit)
    refuse(key, "must be a whole number from 1 to 2^40");
  return static_cast<std::size_t>(number);
}

std::size_t TomlTable::count(std::string_view key) const {
  return count_in(node(key), key);
}

Shape TomlTable::counts(std::string_view key) const {
  const auto* list = node(key).as_array();
  if (list == nullptr) return {count(key)};
  if (list->empty() || list->size() > 3) refuse(key, "must hold one to three sizes");
  Shape sizes;
  double product = 1;
  for (const auto& value : *list)
    product *= static_cast<double>(sizes.emplace_back(count_in(value, key)));
  if (product > count_limit) refuse(key, "makes more than 2^40 work-items");
  return sizes;
}

bool TomlTable::flag(std::string_view key) const {
  if (!node(key).is_boolean()) refuse(key, "must be true or false");
  return node(key).value_or(false);
}

TomlTable TomlTable::table(std::string_view key,
                           std::initializer_list<std::string_view> keys) const {
  if (!node(key).is_table())
    refuse(key, fmt::format("must be a table, such as {{ {} = 2 }}", *keys.begin()));
  return {*node(key).as_table(), file_, subject_, keys};
}

std::string TomlTable::place(std::string_view key) const {
  if (!has(key) && subject_.empty()) return file_;
  const auto line = (has(key) ? table_.get(key)->source() : table_.source()).begin.line;
  return fmt::format("{}, line {}{}", file_, line, subject_.empty() ? "" : ", " + subject_);
}

void TomlTable::refuse(std::string_view key, std::string_view cause) const {
  throw UsageError(fmt::format("{}: `{}` {}", place(key), key, cause));
}

std::string read_toml(const std::string& file) {
  return read_file(file, size_limit);
}

toml::table parse_toml(const std::string& text, const std::string& file) {
  if (std::ranges::count(text, '.') > dot_limit)
    throw UsageError(fmt::format("{}: it has more than {} dots", file, dot_limit));
  try {
    return toml::parse(text, file);
  } catch (const toml::parse_error& error) {
    throw UsageError(
        fmt::format("{}, line {}: {}", file, error.source().begin.line, error.description()));
  }
}

}  // namespace bench::user
