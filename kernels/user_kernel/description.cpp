#include "kernels/user_kernel/description.hpp"

#include <fmt/format.h>

#include "harness/cases/random.hpp"
#include "harness/results/npy_file.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "kernels/user_kernel/toml_table.hpp"

namespace bench::user {
namespace {

namespace fs = std::filesystem;

// Reals in [0, 1), and integers below 2^15, so that roots, sums and products stay defined.
Array random_input(const Element& element, const Shape& shape, std::uint32_t seed) {
  return {element, shape, [element, seed](std::size_t first, std::span<std::byte> out) {
            const auto& facts = facts_of(element);
            const int bits =
                facts.is_real() ? facts.digits : std::min(15, std::ilogb(facts.highest) + 1);
            const long double step = facts.is_real() ? std::ldexp(1.0, -bits) : 1;
            for (; !out.empty(); out = out.subspan(facts.size), ++first) {
              const auto word =
                  std::uint64_t{random_word(seed, first)} << 32 | random_word(~seed, first);
              store(element, step * static_cast<long double>(word >> (64 - bits)), out);
            }
          }};
}

void allow_only(const TomlTable& table, std::initializer_list<const char*> others,
                std::string_view kind) {
  for (const char* key : others) {
    if (table.has(key)) table.refuse(key, fmt::format("does not go with {}", kind));
  }
}

Argument scalar(const TomlTable& table, const Element& element) {
  const auto& facts = facts_of(element);
  const auto& node = table.node("value");
  if (!node.is_number()) table.refuse("value", "must be a number");
  const long double value = node.is_integer() ? static_cast<long double>(node.as_integer()->get())
                                              : node.as_floating_point()->get();
  const bool in_range = value >= facts.lowest && value <= facts.highest;
  if (facts.is_real() ? !in_range && std::isfinite(value)
                      : !in_range || value != std::floor(value)) {
    table.refuse("value", fmt::format("does not fit a {}", facts.name));
  }
  Argument argument;
  argument.scalar.resize(facts.size);
  store(element, value, std::as_writable_bytes(std::span(argument.scalar)));
  return argument;
}

// The first file gives the buffer its shape, unless `count` has.
Array array_file(const TomlTable& table, const char* key, const fs::path& folder, Arg& arg) {
  const auto path = folder / table.text(key);
  Array array;
  try {
    array = open_npy(path, arg.element);
  } catch (const UsageError& error) {
    table.refuse(key, fmt::format("cannot be used: {}", error.what()));
  }
  const auto wanted =
      arg.shape.empty() ? std::max<std::size_t>(1, array.count()) : volume(arg.shape);
  if (array.count() != wanted)
    table.refuse(key, fmt::format("has {} values, but the buffer has {}", array.count(), wanted));
  if (arg.shape.size() < 2) arg.shape = array.shape.empty() ? Shape{1} : array.shape;
  return array;
}

void read_buffer(const TomlTable& table, const fs::path& folder, std::uint32_t seed, Arg& arg) {
  arg.is_output = table.has("output") && table.flag("output");
  if (!arg.is_output)
    allow_only(table, {"expect", "tolerance"}, "a buffer that lacks `output = true`");
  if (!arg.is_output && !table.has("input"))
    table.refuse("input", "is missing; a buffer needs that, or `output = true`");
  const bool random = table.has("input") && lower_case(table.text("input")) == "random";
  const bool from_file = table.has("input") && !random;
  if (table.has("count") || !(from_file || table.has("expect"))) arg.shape = {table.count("count")};
  if (from_file) arg.input = array_file(table, "input", folder, arg);
  if (table.has("expect")) arg.expected = array_file(table, "expect", folder, arg);
  arg.is_random = random;
  if (random) arg.input = random_input(arg.element, arg.shape, seed);
  if (!table.has("tolerance")) return;
  const auto limits = table.table("tolerance", {"ulp", "abs", "rel"});
  const auto limit = [&](const char* key) { return limits.has(key) ? limits.amount(key) : 0; };
  arg.tolerance = {limit("ulp"), limit("abs"), limit("rel")};
}

Arg read_arg(const toml::table& raw, const fs::path& file, std::uint32_t number) {
  const TomlTable table(
      raw, file, fmt::format("argument {}", number),
      {"type", "value", "count", "input", "output", "expect", "tolerance", "local_bytes"});
  Arg arg{.place = table.place()};
  if (table.has("local_bytes")) {
    allow_only(table, {"value", "count", "input", "output", "expect", "tolerance"},
               "`local_bytes`");
    arg.direct.emplace().local_bytes = table.count("local_bytes");
    return arg;
  }
  const auto element = element_named(lower_case(table.text("type")));
  if (!element)
    table.refuse(
        "type",
        "must be char, uchar, short, ushort, int, uint, long, ulong, half, float or double");
  arg.element = *element;
  if (table.has("value")) {
    allow_only(table, {"count", "input", "output", "expect", "tolerance"}, "`value`");
    arg.direct = scalar(table, *element);
  } else {
    read_buffer(table, file.parent_path(), 100 + number, arg);
  }
  return arg;
}

void read_launch(const TomlTable& table, Description& description) {
  description.global = table.counts("global");
  if (table.has("local")) {
    description.local = table.counts("local");
    const auto divides = [](std::size_t global, std::size_t local) { return global % local == 0; };
    if (!std::ranges::equal(description.global, description.local, divides)) {
      table.refuse("local", "must have as many sizes as `global`, and each must divide its own");
    }
  }
  for (const auto& [key, unit] : {std::pair{"bytes", "GB/s"}, {"flops", "GFLOP/s"}}) {
    if (!table.has(key)) continue;
    if (table.amount(key) < 1 || table.amount(key) > 1e20)
      table.refuse(key, "must be from 1 to 1e20, or left out");
    description.rates.push_back({unit, table.amount(key)});
  }
}

}  // namespace

Description read_description(const fs::path& file) {
  const auto text = read_toml(file);
  const auto raw = parse_toml(text, file);
  const TomlTable table(
      raw, file, "",
      {"name", "source", "kernel", "options", "global", "local", "bytes", "flops", "arg"});
  Description description{.file = file,
                          .text = text,
                          .name = table.text("name"),
                          .kernel = table.text("kernel"),
                          .source = file.parent_path() / table.text("source"),
                          .options = table.has("options") ? table.text("options") : ""};
  const auto& name = description.name;
  if (name.empty() || name.size() > 64 || name != one_line(name) ||
      name.find('/') != std::string::npos) {
    table.refuse("name", "must be one line of 1 to 64 bytes, without a slash");
  }
  const auto in_identifier = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (description.kernel.empty() || !std::ranges::all_of(description.kernel, in_identifier))
    table.refuse("kernel", "must be the name of a kernel function");
  if (std::error_code ignored; !fs::is_regular_file(description.source, ignored))
    table.refuse("source", "names no file: " + description.source.string());
  read_launch(table, description);
  if (!table.node("arg").is_array_of_tables())
    table.refuse("arg", "must be tables, each headed [[arg]]");
  for (const auto& arg : *table.node("arg").as_array()) {
    description.args.push_back(read_arg(*arg.as_table(), file, description.args.size() + 1));
  }
  if (std::ranges::none_of(description.args, &Arg::is_output))
    table.refuse("output", "is true for no argument, so there is nothing to check");
  return description;
}

}  // namespace bench::user
