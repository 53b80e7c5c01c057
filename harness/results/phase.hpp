#pragma once

#include <string_view>

// The steps of a worker, in order. A failure is pinned on one of them.
namespace bench::phase {
constexpr std::string_view start = "start";
constexpr std::string_view load = "load";
constexpr std::string_view list = "list";
constexpr std::string_view context = "context";
constexpr std::string_view prepare = "prepare";  // our own host work, so it has no deadline
constexpr std::string_view build = "build";
constexpr std::string_view allocate = "allocate";
constexpr std::string_view upload = "upload";
constexpr std::string_view launch = "launch";
constexpr std::string_view verify = "verify";
constexpr std::string_view time = "time";
constexpr std::string_view release = "release";

// A kernel's fault may show as late as the reading of its output.
constexpr bool runs_kernels(std::string_view name) {
  return name == launch || name == time || name == verify;
}
}  // namespace bench::phase
