#include "kernels/user_kernel/sources.hpp"

#include <iomanip>
#include <sstream>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace bench::user {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t source_limit = 16 << 20;

std::string read_source(const fs::path& file) {
  std::string text(without_byte_order_mark(read_file(file, source_limit)));
  std::erase(text, '\r');
  return text;
}

void add_headers(std::vector<SourceFile>& files, std::size_t includer,
                 const std::vector<fs::path>& folders) {
  auto places = folders;
  places.insert(places.begin(), files[includer].path.parent_path());
  for (const auto& line : split(files[includer].text, "\n")) {
    const auto words = split(line, "\"<>");
    if (words.size() < 2 || !trimmed(line).starts_with('#') ||
        !trimmed(words[0]).ends_with("include"))
      continue;
    for (const auto& place : places) {
      std::error_code ignored;
      const auto path = fs::canonical(place / words[1], ignored);
      if (!fs::is_regular_file(path, ignored)) continue;
      const std::size_t index = std::ranges::find(files, path, &SourceFile::path) - files.begin();
      files[includer].includes.emplace(line, index);
      if (index < files.size()) continue;
      files.push_back({path, read_source(path)});
      add_headers(files, index, folders);
    }
  }
}

}  // namespace

std::vector<SourceFile> read_sources(const Description& description) {
  std::vector<SourceFile> files{{description.source, read_source(description.source)}};
  if (files.front().text.find('\0') != std::string::npos)
    throw UsageError(description.source.string() + " is not plain text; save it as UTF-8");
  const auto root = description.source.parent_path();
  std::vector folders{root};
  for (const auto& folder : BuildOptions(description.options).folders)
    folders.push_back(root / folder);
  add_headers(files, 0, folders);
  return files;
}

BuildOptions::BuildOptions(const std::string& options) {
  std::istringstream rest(options);
  for (std::string word; rest >> std::ws >> std::setw(2) >> word;) {
    if (word == "-I") {
      rest >> std::quoted(folders.emplace_back());
      continue;
    }
    while (rest.peek() > ' ') word += static_cast<char>(rest.get());
    others += (others.empty() ? "" : " ") + word;
  }
}

}  // namespace bench::user
