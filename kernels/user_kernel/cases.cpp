#include <cmath>
#include <set>

#include <fmt/format.h>

#include "harness/cases/case.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "kernels/user_kernel/signature.hpp"

namespace bench::user {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t source_limit = 16 << 20;

bool within(const Tolerance& tolerance, const ElementFacts& facts, long double found,
            long double expected) {
  if (found == expected || (std::isnan(found) && std::isnan(expected))) return true;
  if (!std::isfinite(found) || !std::isfinite(expected)) return false;
  const int smallest_exponent = 1 - std::ilogb(facts.highest);
  const long double ulp =
      facts.is_real()
          ? std::ldexp(1.0L, std::max(std::ilogb(expected), smallest_exponent) + 1 - facts.digits)
          : 1;
  return std::abs(found - expected) <=
         std::max<long double>(
             {tolerance.abs, tolerance.rel * std::abs(expected), tolerance.ulp * ulp});
}

// The text of whatever headers lie beside the source, or beside each other.
void add_headers(const std::string& text, const fs::path& folder, const fs::path& root,
                 std::set<fs::path>& seen, std::string& headers) {
  for (const auto& line : split(text, "\n")) {
    const auto words = split(line, "\"<>");
    if (words.size() < 2 || !trimmed(line).starts_with('#') ||
        !trimmed(words[0]).ends_with("include"))
      continue;
    for (const auto& place : {folder, root}) {
      std::error_code ignored;
      const auto file = fs::canonical(place / words[1], ignored);
      if (!fs::is_regular_file(file, ignored) || !seen.insert(file).second) continue;
      const auto header = read_file(file, source_limit);
      headers += header;
      add_headers(header, file.parent_path(), root, seen, headers);
    }
  }
}

// Line ends must not make a kernel differ from itself.
std::string without_returns(std::string text) {
  std::erase(text, '\r');
  return text;
}

Program program_of(const Description& description) {
  const auto folder = description.source.parent_path();
  const auto text = without_returns(
      std::string(without_byte_order_mark(read_file(description.source, source_limit))));
  if (text.find('\0') != std::string::npos)
    throw UsageError(description.source.string() + " is not plain text; save it as UTF-8");
  std::set<fs::path> seen;
  std::string headers;
  add_headers(text, folder, folder, seen, headers);
  auto name = one_line(description.source.filename().string());
  std::erase_if(name, [](char c) { return c == '"' || c == '\\'; });
  // Some drivers' caches do not notice a changed header, but all notice a changed source.
  return {fmt::format("#define BENCH_HEADERS 0x{}\n#line 1 \"{}\"\n{}\n",
                      fingerprint(without_returns(headers)), name, text),
          trimmed("-I . -cl-kernel-arg-info " + description.options), folder};
}

BufferId add_output(Job& job, const Arg& arg, const std::string& name) {
  const auto id = job.output(name, arg.expected.value_or(Array{arg.element, arg.shape}));
  auto& buffer = job.buffers[id.index];
  buffer.needs_second_opinion = !arg.expected;
  buffer.accepts = [tolerance = arg.tolerance, &facts = facts_of(arg.element)](
                       std::size_t, auto found, auto expected) {
    return within(tolerance, facts, found, expected);
  };
  if (arg.input) job.before_each.emplace_back(Copy{job.input(name + " at first", *arg.input), id});
  return id;
}

Job job_of(const Description& description) {
  Job job;
  job.program = program_of(description);
  job.is_users = true;
  job.rates = description.rates;
  job.check_signature = std::bind_front(check_signature, description);
  job.identity = fmt::format("{} {} {} {}", description.kernel, description.options,
                             fmt::join(description.global, ","), fmt::join(description.local, ","));
  Launch launch{description.kernel, {}, description.global, description.local};
  for (const auto& arg : description.args) {
    const auto name = fmt::format("arg{}", launch.arguments.size() + 1);
    if (arg.direct) {
      launch.arguments.push_back(*arg.direct);
      job.identity += fmt::format(" {} {}", arg.direct->scalar, arg.direct->local_bytes);
      continue;
    }
    launch.arguments.emplace_back(arg.is_output ? add_output(job, arg, name)
                                                : job.input(name, *arg.input));
    job.identity += fmt::format(" {} {} {}", facts_of(arg.element).name, volume(arg.shape),
                                arg.input ? sample_fingerprint(*arg.input) : "");
  }
  job.steps = {launch};
  return job;
}

std::string obstacle(const Description& description, const DeviceInfo& device) {
  if (volume(description.local) > device.max_work_group) {
    return fmt::format("its work-groups have {} items, but the device takes {}",
                       volume(description.local), device.max_work_group);
  }
  std::size_t local_bytes = 0;
  for (const auto& arg : description.args) {
    if (std::holds_alternative<double>(arg.element) && !device.has_fp64())
      return without_fp64(device);
    local_bytes += arg.direct ? arg.direct->local_bytes : 0;
  }
  if (local_bytes <= device.local_memory) return {};
  return fmt::format("it needs {} bytes of local memory, but the device has {}", local_bytes,
                     device.local_memory);
}

const Workload workload("--kernel", Workload::Input::code,
                        [](const Origin& origin) -> std::vector<Case> {
                          const auto description = read_description(origin.at(1));
                          const Case timed{
                              .name = "user/" + description.name,
                              .section = Section::user,
                              .method = Method::time,
                              .unit = "ms",
                              .cannot_judge = std::bind_front(obstacle, description),
                              .finding = "kernel-result",
                              .describe = [job = job_of(description)](Setup&) { return job; }};
                          auto locale = timed;
                          locale.name += "/locale";
                          locale.method = Method::check;
                          locale.environment = Environment::comma_locale;
                          auto build = build_case(timed.name, timed, {});
                          build.cannot_judge = timed.cannot_judge;
                          build.finding = timed.finding;
                          return {timed, locale, build};
                        });

}  // namespace
}  // namespace bench::user
