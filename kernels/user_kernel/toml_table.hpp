#pragma once

#include <optional>

#include <toml++/toml.h>

#include "harness/cases/array.hpp"

namespace bench::user {

// A TOML table whose getters throw a UsageError that names the file, the line and the key.
class TomlTable {
 public:
  // `subject`, such as "argument 2", may be empty. Keys other than `keys` are refused.
  TomlTable(const toml::table& table, std::string file, std::string subject,
            std::initializer_list<std::string_view> keys);

  bool has(std::string_view key) const { return table_.contains(key); }
  // These require the key.
  const toml::node& node(std::string_view key) const;
  std::string text(std::string_view key) const;
  double amount(std::string_view key) const;  // finite, and not negative
  std::size_t count(std::string_view key) const;
  Shape counts(std::string_view key) const;
  bool flag(std::string_view key) const;
  TomlTable table(std::string_view key, std::initializer_list<std::string_view> keys) const;

  // Of the key or, without that, of the table.
  std::string place(std::string_view key = {}) const;
  [[noreturn]] void refuse(std::string_view key, std::string_view cause) const;

 private:
  std::size_t count_in(const toml::node& value, std::string_view key) const;

  const toml::table& table_;
  std::string file_;
  std::string subject_;
};

std::string read_toml(const std::string& file);
toml::table parse_toml(const std::string& text, const std::string& file);

}  // namespace bench::user
