#pragma once

#include <filesystem>
#include <string>

// The way to the Python package that draws reports.
namespace bench {

// The first Python that has matplotlib. Throws a UsageError that says what to install.
std::filesystem::path find_python();

// Has the package turn `content`, which is JSON, into a page and its plots in `out`.
void draw_report(const std::string& content, const std::filesystem::path& out);

}  // namespace bench
