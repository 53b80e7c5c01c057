#include "harness/support/scratch.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/statvfs.h>

#include <fmt/format.h>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

Descriptor try_lock(const fs::path& folder) {
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (lock.is_open() && flock(lock.get(), LOCK_EX | LOCK_NB) == 0) return lock;
  return Descriptor();
}

// The host's id is in the name because locks need not reach across a shared file system.
std::string name_prefix() {
  std::string host(256, '\0');
  gethostname(host.data(), host.size());
  return fmt::format("opencl-bench-{}-{}-", fingerprint(host), getuid());
}

void sweep(const fs::path& parent, const std::string& prefix) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(parent, ignored)) {
    if (!entry.path().filename().string().starts_with(prefix)) continue;
    // An empty folder may be one that its owner is about to lock.
    if (fs::is_empty(entry.path(), ignored)) continue;
    if (const auto lock = try_lock(entry.path()); lock.is_open()) {
      fs::remove_all(entry.path(), ignored);
    }
  }
}

std::string errno_flaw() {
  return "cannot be written (" + std::generic_category().message(errno) + ")";
}

std::vector<fs::path> possible_parents() {
  const auto chosen = environment_variable("TMPDIR");
  std::vector<fs::path> parents{fs::absolute(chosen.empty() ? "/tmp" : chosen)};
  for (const fs::path other :
       {std::string("/tmp"), std::string("/var/tmp"), environment_variable("XDG_RUNTIME_DIR"),
        std::string("/dev/shm"), environment_variable("HOME")}) {
    if (other.is_absolute() && std::ranges::count(parents, other) == 0) parents.push_back(other);
  }
  return parents;
}

std::string flaw_of_parent(const fs::path& parent) {
  if (std::error_code ignored; !fs::is_directory(parent, ignored)) return "is not a folder";
  // A colon would split LOCPATH, and drivers put their folders into lines of options unquoted.
  if (parent.string().find_first_of(": \t\n\"'") != std::string::npos)
    return "has a colon, a space or a quote in its name";
  constexpr std::size_t longest_name = 512;  // PoCL has 1024 bytes for a whole path
  if (parent.string().size() > longest_name) return "has too long a name";
  return flaw_of_folder(parent);
}

}  // namespace

std::string flaw_of_folder(const fs::path& folder) {
  constexpr std::size_t room_for_programs = 32 << 20;
  constexpr std::size_t page = 4096;
  std::error_code ignored;
  auto nearest = fs::absolute(folder, ignored);
  while (nearest.has_relative_path() && !fs::exists(nearest, ignored))
    nearest = nearest.parent_path();

  auto name = (nearest / ".opencl-bench-XXXXXX").string();
  const Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  if (!file.is_open()) return errno_flaw();
  unlink(name.c_str());
  struct statvfs space{};
  if (fstatvfs(file.get(), &space) == 0 && space.f_blocks > 0 &&
      space.f_bavail * space.f_frsize < room_for_programs)
    return "is full, or nearly so";
  // Only writing shows a quota, and only mapping shows what forbids running a program.
  if (write(file.get(), "x", 1) != 1) return errno_flaw();
  void* code = mmap(nullptr, page, PROT_READ | PROT_EXEC, MAP_PRIVATE, file.get(), 0);
  if (code == MAP_FAILED) return "lets no program run (noexec)";
  munmap(code, page);
  return {};
}

Scratch::Scratch() {
  const auto prefix = name_prefix();
  const auto parents = possible_parents();
  std::vector<std::string> flaws;
  // Many drivers run nothing from their folder, so a flawed one is better than none.
  for (const bool may_be_flawed : {false, true}) {
    for (const auto& parent : parents) {
      sweep(parent, prefix);
      if (const auto flaw = may_be_flawed ? "" : flaw_of_parent(parent); !flaw.empty()) {
        flaws.push_back(parent.string() + " " + flaw);
        continue;
      }
      auto name = (parent / (prefix + "XXXXXX")).string();
      if (mkdtemp(name.data()) == nullptr) continue;
      path_ = name;
      lock_ = try_lock(path_);
      if (parent != parents.front() && !flaws.empty())
        note_ =
            fmt::format("the temporary folder {}, so {} is used", flaws.front(), parent.string());
      return;
    }
  }
  throw UsageError(fmt::format("there is no temporary folder to work in: {}; point TMPDIR at one",
                               fmt::join(flaws, "; ")));
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace bench
