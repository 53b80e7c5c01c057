#include <fmt/format.h>

#include "harness/cases/case.hpp"
#include "harness/support/text.hpp"
#include "kernels/user_kernel/bundle.hpp"
#include "kernels/user_kernel/signature.hpp"

namespace bench::user {
namespace {

Program program_of(const Description& description, const std::vector<SourceFile>& sources) {
  std::string headers;
  for (const auto& header : std::span(sources).subspan(1)) headers += header.text;
  auto name = one_line(description.source.filename().string());
  std::erase_if(name, [](char c) { return c == '"' || c == '\\'; });
  // Some drivers' caches do not notice a changed header, but all notice a changed source.
  return {fmt::format("#define BENCH_HEADERS 0x{}\n#line 1 \"{}\"\n{}\n", fingerprint(headers),
                      name, sources.front().text),
          trimmed("-I . -cl-kernel-arg-info " + description.options),
          description.source.parent_path()};
}

BufferId add_output(Job& job, const Arg& arg, const std::string& name) {
  const auto id = job.output(name, arg.expected.value_or(Array{arg.element, arg.shape}));
  auto& buffer = job.buffers[id.index];
  buffer.needs_second_opinion = !arg.expected;
  buffer.tolerance = arg.tolerance;
  buffer.accepts = [tolerance = arg.tolerance, &facts = facts_of(arg.element)](
                       std::size_t, auto found, auto expected) {
    return tolerance.admits(facts, found, expected);
  };
  if (arg.input) job.before_each.emplace_back(Copy{job.input(name + " at first", *arg.input), id});
  return id;
}

Job job_of(const Description& description, const std::vector<SourceFile>& sources) {
  Job job;
  job.program = program_of(description, sources);
  job.is_users = true;
  job.rates = description.rates;
  job.check_signature = std::bind_front(check_signature, description);
  job.identity = fmt::format("{} {} {} {}", description.kernel, description.options,
                             fmt::join(description.global, ","), fmt::join(description.local, ","));
  Launch launch{description.kernel, {}, description.global, description.local};
  for (const auto& arg : description.args) {
    const auto name = buffer_name(launch.arguments.size());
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

const Workload workload(
    "--kernel", Workload::Input::code, [](const Origin& origin) -> std::vector<Case> {
      const auto description = read_description(origin.at(1));
      const auto sources = read_sources(description);
      const Case timed{.name = "user/" + description.name,
                       .section = Section::user,
                       .method = Method::time,
                       .unit = "ms",
                       .cannot_judge = std::bind_front(obstacle, description),
                       .finding = "kernel-result",
                       .describe = [job = job_of(description, sources)](Setup&) { return job; },
                       .bundle = std::bind_front(bundle_of, description, sources)};
      auto locale = timed;
      locale.name += "/locale";
      locale.method = Method::check;
      locale.environment = Environment::comma_locale;
      auto build = build_case(timed.name, timed, {});
      build.cannot_judge = timed.cannot_judge;
      build.finding = timed.finding;
      build.bundle = timed.bundle;
      return {timed, locale, build};
    });

}  // namespace
}  // namespace bench::user
