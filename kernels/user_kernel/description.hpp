#pragma once

#include <filesystem>
#include <optional>

#include "harness/cases/job.hpp"

// A user's kernel, as its TOML file describes it.
namespace bench::user {

struct Arg {
  std::string place;  // "saxpy.toml, line 12: argument 2"
  Element element;
  std::optional<Argument> direct;  // a scalar or local memory; else it is a buffer
  Shape shape;
  std::optional<Array> input;
  bool is_random = false;
  bool is_output = false;
  std::optional<Array> expected;
  Tolerance tolerance;
};

struct Description {
  std::string file;
  std::string text;  // of that file
  std::string name;
  std::string kernel;
  std::filesystem::path source;
  std::string options;
  Shape global;
  Shape local;
  std::vector<Rate> rates;
  std::vector<Arg> args;
};

// "arg1" for the first.
inline std::string buffer_name(std::size_t index) {
  return "arg" + std::to_string(index + 1);
}

// Throws a UsageError that names the line.
Description read_description(const std::filesystem::path& file);

}  // namespace bench::user
