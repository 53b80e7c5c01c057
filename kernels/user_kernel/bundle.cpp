#include "kernels/user_kernel/bundle.hpp"

#include <sstream>

#include <fmt/format.h>

#include "harness/verifying/output_keeper.hpp"
#include "kernels/user_kernel/toml_table.hpp"

namespace bench::user {
namespace {

constexpr const char* source_name = "kernel.cl";

// A header keeps its name, unless that is private, taken, or could be one of the report's own.
std::vector<std::string> flat_names(const std::vector<SourceFile>& sources,
                                    const Bundle::Cleaner& clean) {
  std::vector<std::string> names{source_name};
  for (const auto& header : std::span(sources).subspan(1)) {
    auto name = header.path.filename().string();
    const bool may_stay = name == clean(name) && (name.ends_with(".h") || name.ends_with(".cl"));
    for (auto number = names.size();
         std::ranges::count(names, name) > 0 || (!may_stay && name == header.path.filename());
         ++number)
      name = fmt::format("header{}.h", number);
    names.push_back(name);
  }
  return names;
}

std::string with_flat_includes(const SourceFile& file, const std::vector<std::string>& names) {
  std::istringstream lines(file.text);
  std::string text;
  for (std::string line; std::getline(lines, line); text += line + "\n") {
    const auto included = file.includes.find(line);
    if (included == file.includes.end()) continue;
    const auto open = line.find_first_of("\"<");
    const auto close = line.find_first_of("\">", open + 1);
    line.replace(open, close - open + 1, '"' + names[included->second] + '"');
  }
  return text;
}

}  // namespace

Bundle bundle_of(const Description& description, const std::vector<SourceFile>& sources,
                 const std::string& answers, const Bundle::Cleaner& clean) {
  Bundle bundle;
  const auto names = flat_names(sources, clean);
  for (std::size_t i = 0; i < sources.size(); ++i)
    bundle.sources[names[i]] = with_flat_includes(sources[i], names);

  auto table = parse_toml(description.text, description.file);
  table.insert_or_assign("source", source_name);
  table.insert_or_assign("options", clean(BuildOptions(description.options).others));
  for (std::size_t i = 0; i < description.args.size(); ++i) {
    const auto& arg = description.args[i];
    const auto add = [&](const char* key, const Array& array) {
      const auto file = fmt::format("{}.{}.npy", buffer_name(i), key);
      table["arg"][i].as_table()->insert_or_assign(key, file);
      bundle.arrays[file] = array;
    };
    if (arg.input && !arg.is_random) add("input", *arg.input);
    if (arg.expected) {
      add("expect", *arg.expected);
    } else if (arg.is_output && !answers.empty()) {
      add("expect", open_npy(output_file(answers, {buffer_name(i)}), arg.element));
    }
  }
  std::ostringstream text;
  text << table << '\n';
  bundle.description = text.str();
  return bundle;
}

}  // namespace bench::user
