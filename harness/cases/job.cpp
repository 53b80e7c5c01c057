#include "harness/cases/job.hpp"

#include <fmt/core.h>

#include "harness/support/embedded.hpp"

namespace bench {

void Program::add_files(std::initializer_list<std::string_view> files) {
  for (const auto file : files) source += embedded_file(fmt::format("kernels/{}", file));
}

void Program::define(std::string_view name, std::string_view value) {
  options += fmt::format("{}-D{}={}", options.empty() ? "" : " ", name, value);
}

void Program::define(std::string_view name, std::size_t value) {
  define(name, std::to_string(value));
}

BufferId Job::input(std::string name, Array values, Place place) {
  buffers.push_back({std::move(name), std::move(values), false, place});
  return {buffers.size() - 1};
}

BufferId Job::output(std::string name, Array expected, Place place) {
  buffers.push_back({std::move(name), std::move(expected), true, place});
  return {buffers.size() - 1};
}

std::size_t Job::bytes() const {
  std::size_t total = 0;
  for (const auto& buffer : buffers) total += buffer.values.bytes();
  return total;
}

void Job::for_each_launch(const std::function<void(const Launch&)>& visit) const {
  for (const auto* list : {&before_check, &before_each, &steps}) {
    for (const auto& step : *list) {
      if (const auto* launch = std::get_if<Launch>(&step)) visit(*launch);
    }
  }
}

}  // namespace bench
