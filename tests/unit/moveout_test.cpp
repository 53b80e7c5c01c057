#include <filesystem>

#include <gmock/gmock.h>

#include "harness/device/execution.hpp"
#include "harness/results/npy_file.hpp"
#include "harness/support/files.hpp"
#include "harness/support/scratch.hpp"
#include "kernels/moveout_stack/jobs.hpp"
#include "kernels/moveout_stack/staging.hpp"
#include "tests/unit/properties.hpp"

namespace bench::moveout {
namespace {

template <class T>
std::vector<T> values_of(const Array& array) {
  std::vector<T> values(array.count());
  array.fill(0, std::as_writable_bytes(std::span(values)));
  return values;
}

Session& pocl() {
  static Uplink nobody;
  static Session* const session = [] {
    // Alone, as other drivers leak when they load.
    const Scratch vendors;
    replace_file(vendors.path() / "pocl.icd", "libpocl.so.2\n");
    setenv("OCL_ICD_VENDORS", (vendors.path() / "").c_str(), 1);
    for (const auto& device : list_platforms().devices) {
      if (device.info.platform == "Portable Computing Language") return new Session(device, nobody);
    }
    throw std::runtime_error("these tests need PoCL");
  }();
  return *session;
}

// Runs a variant on PoCL posing as `type`, and throws unless it gives `expected`.
void run_on_pocl(Job (*make_job)(const Problem&, Setup&), const Problem& problem,
                 const std::vector<float>& expected, const std::string& type, Values tuning = {}) {
  auto device = pocl().info();
  device.type = type;
  device.local_memory = 48 << 10;
  Setup setup(device, {}, std::move(tuning));
  auto job = make_job(problem, setup);
  if (job.prepare) job.prepare(job);
  for (auto& buffer : job.buffers) {
    if (buffer.is_output) buffer.values = array_of(expected);
  }
  Execution execution(pocl(), job);
  execution.use(pocl().build(job.program), "");
  execution.poison_outputs();
  execution.run();
  execution.verify();
}

void every_kernel_gives(const Problem& problem, const std::vector<float>& expected) {
  EXPECT_NO_THROW(run_on_pocl(plain_job, problem, expected, "cpu"));
  EXPECT_NO_THROW(run_on_pocl(tuned_job, problem, expected, "cpu"));
  for (const Values& tuning :
       {Values{}, Values{{"staged", 0}},
        Values{{"staged", 0}, {"direct-rows", 5}, {"direct-outputs", 2}, {"direct-run", 8}},
        Values{{"staged", 1}, {"rows", 16}, {"outputs", 12}, {"run", 8}, {"batch", 1}},
        Values{{"staged", 1}, {"rows", 8}, {"outputs", 8}, {"run", 11}, {"batch", 2}},
        Values{{"staged", 1}, {"rows", 19}, {"outputs", 4}, {"run", 5}, {"batch", 4}},
        Values{
            {"staged", 1}, {"rows", 4}, {"outputs", 4}, {"run", 2}, {"batch", 1}, {"stage", 1}}}) {
    EXPECT_NO_THROW(run_on_pocl(tuned_job, problem, expected, "gpu", tuning)) << to_text(tuning);
  }
}

template <class T>
std::vector<T> load(const std::filesystem::path& file) {
  return values_of<T>(open_npy(file, T{}));
}

TEST(Moveout, MeetsPyrockosStackBitForBit) {
  const auto folder = std::filesystem::path(SOURCE_FOLDER) / "../shared/seismic";
  if (!exists(folder / "shift.stack.npy")) GTEST_SKIP() << "no shift.*.npy in " << folder;
  const Problem problem{"files",
                        {500, 37, 53},
                        array_of(load<float>(folder / "shift.traces.npy")),
                        array_of(load<std::int32_t>(folder / "shift.table.npy"))};
  const auto expected = load<float>(folder / "shift.stack.npy");
  EXPECT_EQ(values_of<float>(expected_stack(problem)), expected);
  every_kernel_gives(problem, expected);
}

TEST(Moveout, KernelsAreRightWithEveryShiftAtAnExtreme) {
  auto problem = random_problem({1013, 19, 211});
  auto shifts = values_of<std::int32_t>(problem.shifts);
  for (auto& shift : shifts) shift = shift < 0 ? -101 : 101;
  problem.shifts = array_of(shifts);
  every_kernel_gives(problem, values_of<float>(expected_stack(problem)));
}

TEST(Moveout, ReferenceFollowsTheDefinition) {
  for_all([] {
    const Dimensions size{any_size(1, 2500), any_size(1, 20), any_size(1, 40)};
    const auto problem = *rc::gen::arbitrary<bool>() ? random_problem(size) : grid_problem(size);
    const auto traces = values_of<float>(problem.traces);
    const auto shifts = values_of<std::int32_t>(problem.shifts);
    for (const auto shift : shifts)
      RC_ASSERT(static_cast<std::size_t>(std::abs(shift)) <= size.samples / 10);
    std::vector<float> stack(size.traces_out * size.window());
    for (std::size_t at = 0; at < stack.size(); ++at) {
      for (std::size_t i = 0; i < size.traces_in; ++i) {
        const auto shift = shifts[at / size.window() * size.traces_in + i];
        stack[at] += traces[i * size.samples + size.margin() + at % size.window() + shift];
      }
    }
    RC_ASSERT(values_of<float>(expected_stack(problem)) == stack);
  });
}

TEST(Moveout, TilesFitAnyDevice) {
  for_all([] {
    const Dimensions size{any_size(1, 1 << any_size(1, 20)), any_size(1, 5000),
                          any_size(1, 1 << any_size(1, 16))};
    const auto reach = static_cast<std::int32_t>(any_size(0, size.margin()));
    DeviceInfo device;
    device.compute_units = any_size(1, 300);
    device.local_memory = 1 << any_size(10, 18);
    device.max_work_group = 1 << any_size(5, 10);
    bench::Setup setup(device, {}, {});

    const auto tile = choose_direct_tile(setup, size);
    RC_ASSERT(tile.group() <= device.max_work_group);
    RC_ASSERT(tile.run == 1 || tile.samples() <= size.window());
    const auto staging =
        choose_staging(setup, size, {-reach, reach, static_cast<double>(any_size(0, 1))});
    if (!staging) return;
    const auto words = staging->local_batches() * staging->batch * staging->slot() * vector_words;
    RC_ASSERT(words * sizeof(float) <= device.local_memory);
    RC_ASSERT(!staging->paired() || words >= staging->tile.group() * staging->tile.run);
    RC_ASSERT(staging->tile.group() <= device.max_work_group);
    RC_ASSERT(staging->stage > 0 && staging->stage % staging->batch == 0);
    RC_ASSERT(staging->tile.group() * staging->register_limit() <= std::size_t{65536});
  });
}

TEST(Moveout, StagedTableHoldsEveryShift) {
  for_all([] {
    const Dimensions size{any_size(1, 9000), any_size(1, 900), any_size(1, 300)};
    const auto shifts = values_of<std::int32_t>(random_problem(size).shifts);
    DeviceInfo device;
    device.local_memory = 48 << 10;
    device.max_work_group = 1024;
    bench::Setup setup(device, {},
                       {{"staged", 1},
                        {"rows", any_size(5, 32)},
                        {"outputs", 4 * any_size(1, 3)},
                        {"run", 2},
                        {"batch", 1}});
    const auto table = stage_table(setup, size, shifts);
    RC_ASSERT(table.has_value());
    const auto& staging = table->staging;
    const auto offsets = view_as<const std::uint32_t>(table->offsets.bytes());
    std::vector<std::int32_t> unpacked;
    for (std::size_t output = 0; output < size.traces_out; ++output) {
      const auto tile = output / staging.tile.all_outputs();
      const auto place = output % staging.tile.all_outputs();
      const std::size_t base = staging.packing == 2 ? 1 << 16 : radix;
      for (std::size_t trace = 0; trace < size.traces_in; ++trace) {
        const auto entry =
            (tile * size.traces_in + trace) * staging.offset_vectors() * vector_words;
        std::size_t word = offsets[entry + place / staging.packing];
        for (auto skip = place % staging.packing; skip > 0; --skip) word /= base;
        const auto offset = word % base / (staging.packing == 2 ? sizeof(float) : 1);
        const auto earliest = trace * size.samples + table->earliest;
        const auto read = earliest / vector_words * vector_words + offset;
        unpacked.push_back(static_cast<std::int32_t>(read - trace * size.samples - size.margin()));
      }
    }
    RC_ASSERT(unpacked == shifts);
  });
}

TEST(Moveout, GridTableHoldsTravelTimes) {
  // One source at 2500 m under a 3 x 3 array: a corner is 3279 m away, an edge 2915 m.
  EXPECT_THAT(values_of<std::int32_t>(grid_problem({8000, 9, 1}).shifts),
              testing::ElementsAre(97, 52, 97, 52, 0, 52, 97, 52, 97));
  // Eight sources, x fastest, seen from the first corner; the last four lie 20 m deeper.
  const auto shifts = values_of<std::int32_t>(grid_problem({8000, 9, 8}).shifts);
  EXPECT_THAT((std::array{shifts[0], shifts[9], shifts[27], shifts[36]}),
              testing::ElementsAre(95, 96, 98, 97));
}

TEST(Moveout, RandomTableSpansTheMargin) {
  const auto shifts = values_of<std::int32_t>(random_problem({8000, 200, 200}).shifts);
  EXPECT_EQ(std::ranges::min(shifts), -800);
  EXPECT_EQ(std::ranges::max(shifts), 800);
}

}  // namespace
}  // namespace bench::moveout

// PoCL's compiler leaks. NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libpocl\nleak:libLLVM\nleak:libclang";
}
