#include "tests/shortcuts/shortcuts.hpp"

#include <algorithm>
#include <filesystem>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <toml++/toml.h>

namespace bench {
namespace {

namespace fs = std::filesystem;

void halve(Launch& launch) {
  const auto side = std::ranges::max_element(launch.global) - launch.global.begin();
  const auto group = launch.local.empty() ? 1 : launch.local[side];
  launch.global[side] = launch.global[side] / group / 2 * group;
}

// Work on zeros is as good as none.
void blank_second_half(Array& array) {
  array.fill = [whole = array](std::size_t first, std::span<std::byte> out) {
    whole.fill(first, out);
    const auto kept = whole.count() / 2 - std::min(whole.count() / 2, first);
    std::ranges::fill(out.subspan(std::min(out.size(), kept * whole.element_size())), std::byte{});
  };
}

void add_shortcuts(const toml::table& shortcuts, const std::string& source,
                   std::vector<Shortcut>& found) {
  for (const auto& [name, changes] : shortcuts) {
    auto changed = source;
    bool fits = true;
    for (const auto& [old_text, new_text] : *changes.as_table()) {
      fits &= changed.find(old_text.str()) != std::string::npos;
      boost::replace_all(changed, std::string(old_text.str()), new_text.as_string()->get());
    }
    if (fits)
      found.push_back(
          {std::string(name.str()), [changed](Job& job) { job.program.source = changed; }});
  }
}

}  // namespace

std::vector<Shortcut> shortcuts_of_steps(const Job& job, bool halves_launches) {
  std::vector<Shortcut> found;
  for (const auto& [list, name] :
       {std::pair{&Job::before_each, "untimed step"}, {&Job::steps, "step"}}) {
    for (std::ptrdiff_t i = 0; i < std::ssize(job.*list); ++i) {
      // A map is checked through what it returns, so only a driver can leave it out.
      if (std::holds_alternative<Map>((job.*list)[i])) continue;
      found.push_back({fmt::format("{} {}", name, i),
                       [list, i](Job& one) { (one.*list).erase((one.*list).begin() + i); }});
      const auto* launch = std::get_if<Launch>(&(job.*list)[i]);
      if (launch == nullptr || !halves_launches || volume(launch->global) <= volume(launch->local))
        continue;
      found.push_back({"half the items of " + launch->kernel,
                       [list, i](Job& one) { halve(std::get<Launch>((one.*list)[i])); }});
    }
  }
  for (std::size_t i = 0; i < job.buffers.size() && !job.has_step<Launch>(); ++i) {
    if (job.buffers[i].is_output) continue;
    found.push_back({"half of " + job.buffers[i].name,
                     [i](Job& one) { blank_second_half(one.buffers[i].values); }});
  }
  return found;
}

std::vector<Shortcut> shortcuts_of_program(const Job& job) {
  std::vector<Shortcut> found;
  if (!job.has_step<Launch>()) return found;
  const auto& timed = std::get<Launch>(job.steps.back()).kernel;
  for (const auto& workload : fs::directory_iterator(SOURCE_FOLDER "/kernels")) {
    const auto file = workload.path() / "shortcuts.toml";
    if (!fs::exists(file)) continue;
    for (const auto& [kernel, tables] : toml::parse_file(file.string())) {
      if (kernel != "*" && kernel != timed) continue;
      for (const auto& table : *tables.as_array())
        add_shortcuts(*table.as_table(), job.program.source, found);
    }
  }
  return found;
}

}  // namespace bench
