#pragma once

#include <map>

#include "kernels/user_kernel/description.hpp"

namespace bench::user {

struct SourceFile {
  std::filesystem::path path;
  std::string text;  // without carriage returns, which must not make a kernel differ from itself
  std::map<std::string, std::size_t> includes;  // the file that each #include line stands for
};

// The kernel's source, and then each header that lies beside it, beside another, or under an -I.
std::vector<SourceFile> read_sources(const Description& description);

// Build options, parted into the folders of -I and the rest.
struct BuildOptions {
  explicit BuildOptions(const std::string& options);

  std::vector<std::string> folders;
  std::string others;
};

}  // namespace bench::user
