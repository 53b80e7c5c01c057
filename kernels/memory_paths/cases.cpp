#include <fmt/core.h>

#include "harness/cases/case.hpp"
#include "harness/cases/random.hpp"
#include "harness/support/arithmetic.hpp"
#include "harness/support/parallel.hpp"

namespace bench {
namespace {

constexpr std::uint32_t seed = 8;
constexpr double word_bytes = sizeof(std::uint32_t);

Job read_local(Setup& setup) {
  // With these the tile takes under 32 KiB, the least that a device may have.
  constexpr std::size_t rounds = 128;
  constexpr std::size_t loads = 8;
  constexpr std::size_t spacing = 33;
  const bool cpu = setup.device().likes_few_items();
  const auto group =
      setup.tune("group", setup.group_within_limit(cpu ? 16 : 256), doublings(1, 1024));
  const auto width = setup.tune("width", cpu ? 16 : 4, doublings(2, 16));
  const auto tile = (group + rounds + loads * spacing) * width;
  const auto n = setup.settle("values", round_up(setup.size("values"), group * width));

  std::vector<std::uint32_t> group_sums(group * width);
  for (std::size_t i = 0; i < group_sums.size(); ++i) {
    for (std::size_t load = 0; load < rounds * loads; ++load) {
      group_sums[i] += random_word(seed, i + (load / loads + load % loads * spacing) * width);
    }
  }
  Job job;
  job.program.add_files({"common/macros.cl", "memory_paths/local.cl"});
  for (const auto& [name, value] : Values{{"GROUP", group},
                                          {"WIDTH", width},
                                          {"ROUNDS", rounds},
                                          {"LOADS", loads},
                                          {"SPACING", spacing}}) {
    job.program.define(name, value);
  }
  const auto words = job.input("words", random_words(tile, seed));
  const auto sums = job.output("sums", by_index<std::uint32_t>({n}, [group_sums](std::size_t i) {
                                 return group_sums[i & (group_sums.size() - 1)];
                               }));
  job.steps = {Launch{"read_local", {words, sums}, {n / width}, {group}}};
  job.work = static_cast<double>(n * rounds * loads) * word_bytes;
  return job;
}

Job read_image(Setup& setup) {
  constexpr std::size_t columns = 8192;  // the least that any device with images takes
  const auto rows = setup.size("rows");
  const auto items = setup.group_within_limit(256);
  const auto wide = setup.device().is_cpu() ? items : std::min<std::size_t>(items, 32);
  const auto across = setup.tune("across", wide, doublings(4, 256));
  const auto down = setup.tune("down", items / wide, doublings(1, 32));
  const auto steps = setup.tune("steps", 8, doublings(1, 32));
  const Shape groups{ceil_div(rows, down * steps), columns / across};

  const auto sums = reference<std::uint32_t>(
      fmt::format("image sums {} {} {}", rows, across, down * steps), groups,
      [=](std::span<std::uint32_t> out) {
        parallel_for(out.size(), 64, [&](std::size_t begin, std::size_t end) {
          for (auto i = begin; i < end; ++i) {
            const auto top = i / groups[1] * down * steps;
            out[i] = 0;
            for (auto row = top; row < std::min(rows, top + down * steps); ++row) {
              const auto first = 4 * (row * columns + i % groups[1] * across);
              out[i] += sum_of_random_words(seed, first, first + 4 * across);
            }
          }
        });
      });
  auto pixels = random_words(4 * columns * rows, seed);
  pixels.shape = {rows, columns, 4};
  Job job;
  job.program.add_files({"common/macros.cl", "memory_paths/image.cl"});
  job.program.define("DOWN", down);
  job.program.define("STEPS", steps);
  job.work = static_cast<double>(pixels.bytes());
  job.steps = {Launch{"read_pixels",
                      {job.input("image", pixels, Place::image), job.output("sums", sums),
                       static_cast<std::uint32_t>(rows)},
                      {columns, groups[0] * down},
                      {across, down}}};
  return job;
}

Job gather(Setup& setup) {
  const std::uint64_t stride = setup.size("stride");
  const std::uint64_t count = ceil_div(setup.size("n"), stride);
  const auto group = setup.tune("group", setup.group_within_limit(256), doublings(1, 1024));
  Job job;
  job.program.add_files({"memory_paths/strided.cl"});
  const auto words = job.input("words", random_words(setup.size("n"), seed));
  const auto gathered = job.output(
      "gathered", by_index<std::uint32_t>(
                      {count}, [stride](std::size_t i) { return random_word(seed, i * stride); }));
  job.steps = {
      Launch{"gather", {words, gathered, stride, count}, {round_up(count, group)}, {group}}};
  job.work = 2 * static_cast<double>(count) * word_bytes;
  return job;
}

Case path(const std::string& name, std::string summary, std::vector<Parameter> parameters,
          Job (*describe)(Setup&)) {
  return {.name = "bandwidth/" + name,
          .variant = "tuned",
          .summary = std::move(summary),
          .section = Section::peaks,
          .preset = Preset::standard,
          .unit = "GB/s",
          .parameters = std::move(parameters),
          .describe = describe};
}

const Workload workload([]() -> std::vector<Case> {
  auto local =
      path("local", "Reads a work-group's local memory.",
           {{"values", {1 << 17, 1 << 19, 1155 << 10, 9240 << 10}, 1ULL << 32}}, read_local);
  local.bound = {Resource::local_memory, 1, true};
  auto image = path("image", "Reads each pixel of an image of 8192 columns, 16 bytes a pixel.",
                    {{"rows", {256, 1024, 2048, 8192}, 8192}}, read_image);
  image.bound = {Resource::memory};
  image.unsupported = [](const DeviceInfo& device) {
    return device.has_images ? "" : "the device has no images";
  };
  return {local, image,
          path("strided", "Gathers every stride-th of n words; only the words wanted count.",
               {{"n", {1 << 25, 1 << 26, 1 << 27, 1 << 28}, 1ULL << 36},
                {"stride", {32, 32, 32, 32}, 1ULL << 36}},
               gather)};
});

}  // namespace
}  // namespace bench
