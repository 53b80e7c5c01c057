#include "harness/results/anonymity.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include <pwd.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>

#include "harness/results/provenance.hpp"
#include "harness/support/installation.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folder_placeholder = "PATH";
constexpr std::string_view path_breaks = "\t\r\n:;,'\"`()[]<>|=";
constexpr std::string_view word_breaks = " @\t\r\n:;,'\"`()[]<>|=";

bool is_name_part(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0;
}

bool holds_uuid(std::string_view word) {
  constexpr std::string_view form = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  return std::search(word.begin(), word.end(), form.begin(), form.end(),
                     [](unsigned char c, char wanted) {
                       return wanted == 'x' ? std::isxdigit(c) != 0 : c == '-';
                     }) != word.end();
}

// Options whose value is a path, which may be relative and hold spaces.
bool takes_path(std::string_view option) {
  constexpr std::array options{"--out",    "--like",     "--driver",   "--tuning",
                               "--kernel", "--gathers",  "--base",     "--new",
                               "--junit",  "--baseline", "--reference"};
  return std::ranges::count(options, option) > 0;
}

// The path that word `i` gives to such an option, as the rest of that word; empty if none.
std::string_view path_in(const std::vector<std::string>& words, std::size_t i) {
  const std::string_view word = words[i];
  if (i > 0 && takes_path(words[i - 1])) return word;
  const auto equals = word.find('=');
  return equals != std::string_view::npos && takes_path(word.substr(0, equals))
             ? word.substr(equals + 1)
             : "";
}

// Where a path begins in the word, as in "/a", "../a", "~/a" and "-I/a". Case names and units have
// slashes too, but never begin so.
std::size_t start_of_path(std::string_view word) {
  const std::size_t option = word.starts_with("-I") || word.starts_with("-L") ? 2 : 0;
  const auto slash = word.find_first_not_of(".~", option);
  const bool is_path = slash != std::string_view::npos && word[slash] == '/' &&
                       word.find_first_not_of("/*+-.0123456789", slash) != std::string_view::npos;
  return is_path ? option : std::string_view::npos;
}

// A name without an extension may be a folder's.
std::string last_part(const fs::path& path) {
  return path.has_extension() ? path.filename().string() : std::string(folder_placeholder);
}

std::string without_paths(std::string_view text) {
  std::string cleaned;
  while (!text.empty()) {
    auto end = std::min(text.find_first_of(word_breaks), text.size());
    auto word = std::string(text.substr(0, end));
    const bool divides = cleaned.ends_with(')') || cleaned.ends_with(']');
    if (const auto start = start_of_path(word); start != std::string_view::npos && !divides) {
      // A folder's name may have spaces, so the path goes on to the last slash that could be its
      // own.
      auto stretch = text.substr(0, text.find_first_of(path_breaks));
      for (const char* other : {" /", " ./", " -"})
        stretch = stretch.substr(0, stretch.find(other));
      end = std::min(text.find_first_of(word_breaks, stretch.rfind('/')), text.size());
      word = word.substr(0, start) + last_part(text.substr(start, end - start));
    }
    cleaned += word;
    cleaned += text.substr(end, 1);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return cleaned;
}

void clean_options(std::vector<std::string>& words) {
  const auto original = words;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto path = path_in(original, i);
    if (!path.empty())
      words[i].replace(words[i].size() - path.size(), path.size(), folder_placeholder);
  }
}

}  // namespace

Anonymiser::Anonymiser(std::vector<std::string> private_names,
                       const std::vector<std::string>& known_paths)
    : private_names_(std::move(private_names)) {
  std::erase(private_names_, "");
  std::ranges::transform(private_names_, private_names_.begin(), lower_case);
  std::set<std::string> folders;
  for (const auto& known : known_paths) {
    for (fs::path path = known; path.is_absolute() && path.has_relative_path();
         path = path.parent_path()) {
      // Others are found by their look.
      if (path.has_filename() && path.string().find_first_of(word_breaks) != std::string::npos &&
          (path != known || !path.has_extension()))
        folders.insert(path);
    }
  }
  known_folders_.assign(folders.begin(), folders.end());
  std::ranges::stable_sort(known_folders_, std::greater(), &std::string::size);
}

Anonymiser Anonymiser::for_this_machine(const Run& run) {
  std::error_code ignored;
  std::vector<std::string> paths{fs::current_path(ignored), worker_program()};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string assignment = *entry;
    const auto value = assignment.substr(assignment.find('=') + 1);
    paths.push_back(value);
    std::ranges::move(split(value, ":"), back_inserter(paths));
  }
  for (std::size_t i = 0; i < run.command.size(); ++i) {
    if (const auto path = path_in(run.command, i); !path.empty()) {
      paths.push_back(fs::absolute(path, ignored));
      paths.push_back(fs::weakly_canonical(path, ignored));
    }
  }
  for (const auto& driver : run.drivers)
    paths.insert(paths.end(),
                 {driver.library, driver.origin, driver.file, driver.loader, driver.preload});

  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  const std::string full_name = host.data();
  const passwd* user = getpwuid(getuid());
  return Anonymiser({node_name(), full_name, full_name.substr(0, full_name.find('.')),
                     user != nullptr ? user->pw_name : "", environment_variable("USER"),
                     environment_variable("SUDO_USER")},
                    paths);
}

bool Anonymiser::is_private(std::string_view word) const {
  const auto stands_alone = [&](const std::string& name) {
    const auto joined = [&](std::size_t at) { return at < word.size() && is_name_part(word[at]); };
    for (auto at = word.find(name); at != std::string_view::npos; at = word.find(name, at + 1)) {
      if (!joined(at - 1) && !joined(at + name.size())) return true;
    }
    return false;
  };
  return holds_uuid(word) || std::ranges::any_of(private_names_, stands_alone);
}

std::string Anonymiser::without_known_folders(std::string text) const {
  for (const auto& folder : known_folders_)
    boost::replace_all(text, folder, "/" + std::string(folder_placeholder));
  return text;
}

std::string Anonymiser::without_names(std::string_view original) const {
  std::string cleaned;
  for (std::size_t begin = 0; begin < original.size();) {
    const auto end = std::min(original.find_first_of(word_breaks, begin), original.size());
    const auto word = original.substr(begin, end - begin);
    cleaned += is_private(lower_case(std::string(word))) ? anonymous_name : word;
    cleaned += original.substr(end, 1);
    begin = end + 1;
  }
  return cleaned;
}

std::string Anonymiser::text(std::string_view original) const {
  return without_names(without_paths(without_known_folders(std::string(original))));
}

std::string Anonymiser::source(std::string_view original) const {
  std::string cleaned;
  for (;;) {
    const auto start = std::min(
        {original.find('"'), original.find("//"), original.find("/*"), original.find("</")});
    if (start == std::string_view::npos) return cleaned += original;
    const bool is_comment = original[start] == '/';
    const auto inside = start + (is_comment ? 2 : 1);
    std::string_view closer = original[start] == '"' ? "\"" : ">";
    if (is_comment) closer = original[start + 1] == '*' ? "*/" : "\n";
    const auto end = std::min(original.find(closer, inside), original.size());
    cleaned += original.substr(0, inside);
    cleaned += text(original.substr(inside, end - inside));
    cleaned += original.substr(end, closer.size());
    original.remove_prefix(std::min(end + closer.size(), original.size()));
  }
}

std::string Anonymiser::path(const std::string& original) const {
  return original.find('/') == std::string::npos ? without_names(original)
                                                 : without_names(last_part(original));
}

Run Anonymiser::head(Run original) const {
  const auto clean = [&](std::string& value) { value = text(value); };
  original.host.name = anonymous_name;
  clean_options(original.command);
  for (auto& [name, value] : original.environment) {
    // Even a relative folder is local.
    value =
        name.ends_with("_PATH") || name.ends_with("_VENDORS") ? folder_placeholder : text(value);
  }
  for (auto& driver : original.drivers) {
    for (auto* file :
         {&driver.library, &driver.origin, &driver.file, &driver.loader, &driver.preload})
      *file = path(*file);
  }
  for (auto& device : original.devices) device.info.uuid.clear();
  std::ranges::for_each(original.notes, clean);
  for (auto& caution : original.cautions) clean(caution.detail);
  return original;
}

Result Anonymiser::result(Result original) const {
  clean_options(original.origin);
  original.detail = text(original.detail);
  // A user's options may name folders: -I/home/someone.
  if (!original.origin.empty()) original.build_options = text(original.build_options);
  return original;
}

}  // namespace bench
