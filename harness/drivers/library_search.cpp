#include "harness/drivers/library_search.hpp"

#include <array>
#include <cstdio>
#include <memory>

#include <boost/algorithm/string/replace.hpp>

#include "harness/support/text.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

// The linker's cache, whose lines read "\tlibx.so.1 (libc6,x86-64) => /lib/libx.so.1".
std::vector<std::string> cached_libraries() {
  const std::unique_ptr<FILE, int (*)(FILE*)> listing(
      popen("PATH=/sbin:/usr/sbin:$PATH exec ldconfig -p 2>/dev/null", "re"), pclose);
  std::vector<std::string> paths;
  std::array<char, 4096> buffer{};
  while (listing && std::fgets(buffer.data(), buffer.size(), listing.get()) != nullptr) {
    const std::string_view line = buffer.data();
    if (const auto arrow = line.find(" => "); arrow != std::string_view::npos) {
      paths.emplace_back(trimmed(line.substr(arrow + 4)));
    }
  }
  return paths;
}

}  // namespace

std::vector<LibraryPlace> find_libraries(const std::string& name, const ElfFile& user) {
  std::vector<LibraryPlace> places;
  std::set<fs::path> seen;
  std::error_code ignored;
  const auto consider = [&](const fs::path& path, const std::string& route, bool own) {
    if (path.filename() != name || !seen.insert(fs::canonical(path, ignored)).second) return;
    auto elf = read_elf(path.lexically_normal());
    if (elf && elf->word_class == user.word_class && elf->machine == user.machine) {
      places.push_back({std::move(*elf), route, own});
    }
  };
  const auto search = [&](std::string folders, const std::string& route, bool own) {
    const auto origin = fs::canonical(user.path, ignored).parent_path().string();
    for (const char* token : {"${ORIGIN}", "$ORIGIN"}) boost::replace_all(folders, token, origin);
    for (const auto& folder : split(folders, ":")) consider(fs::path(folder) / name, route, own);
  };

  for (const auto& path : split(environment_variable("LD_PRELOAD"), ": "))
    consider(path, "LD_PRELOAD", false);
  if (user.runpath.empty()) search(user.rpath, "its RPATH", true);
  search(environment_variable("LD_LIBRARY_PATH"), "LD_LIBRARY_PATH", false);
  search(user.runpath, "its RUNPATH", true);
  const std::string system = "the system's library path";
  static const auto cache = cached_libraries();
  for (const auto& path : cache) {
    if (path.ends_with(name)) consider(path, system, false);
  }
  search("/lib/" BENCH_LIBRARY_ARCHITECTURE ":/usr/lib/" BENCH_LIBRARY_ARCHITECTURE
         ":/lib64:/usr/lib64:/lib:/usr/lib",
         system, false);
  return places;
}

}  // namespace bench
