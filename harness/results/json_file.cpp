#include "harness/results/json_file.hpp"

#include <fmt/core.h>

#include "harness/results/json_values.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

constexpr std::size_t size_limit = 256 << 20;
constexpr std::size_t nesting_limit = 32;
constexpr std::size_t key_limit = 1000;

// Before parsing, whose time grows with the square of an object's keys.
void check_limits(std::string_view text) {
  std::vector<std::size_t> keys{0};  // of each open object or array
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      i += c == '\\' ? 1 : 0;
    } else if (c == '[' || c == '{') {
      keys.push_back(0);
      if (keys.size() > nesting_limit + 1)
        throw UsageError(fmt::format("it is nested deeper than {} levels", nesting_limit));
    } else if ((c == ']' || c == '}') && keys.size() > 1) {
      keys.pop_back();
    } else if (c == ':' && ++keys.back() > key_limit) {
      throw UsageError(fmt::format("an object has more than {} keys", key_limit));
    }
  }
}

Json parse(const std::string& text, int newest_version) {
  check_limits(text);
  auto json = Json::parse(text);
  if (!json.contains("format_version")) throw UsageError("it has no format_version");
  if (const auto version = json.at("format_version").get<double>(); version > newest_version) {
    throw UsageError(fmt::format("its format {} is newer than this program's {}; upgrade bench",
                                 version, newest_version));
  }
  return json;
}

}  // namespace

std::string versioned_text(int version, const Json& fields) {
  Json json{{"format_version", version}};
  json.update(fields);
  return to_text(json, 1) + "\n";
}

void read_versioned_file(const std::filesystem::path& file, decltype(read_file)* read,
                         std::string_view kind, int newest_version,
                         const std::function<void(const Json&)>& take) {
  const auto text = read(file, size_limit);
  try {
    take(parse(text, newest_version));
  } catch (const std::exception& error) {
    throw UsageError(fmt::format("{} is not a readable {}: {}", file.string(), kind,
                                 one_line(cause_of(error).substr(0, 300))));
  }
}

}  // namespace bench
