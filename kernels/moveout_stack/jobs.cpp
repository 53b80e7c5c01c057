#include "kernels/moveout_stack/jobs.hpp"

#include <bit>
#include <utility>

#include "harness/support/arithmetic.hpp"
#include "harness/support/stopwatch.hpp"
#include "kernels/moveout_stack/staging.hpp"

namespace bench::moveout {
namespace {

constexpr BufferId traces_id{0};
constexpr BufferId shifts_id{1};
constexpr BufferId stack_id{2};

std::uint32_t narrow(std::size_t value) {
  return static_cast<std::uint32_t>(value);
}

BufferId add_stack(Job& job, const Problem& problem) {
  const auto stack = job.output("stack", expected_stack(problem));
  job.buffers[stack.index].is_picture = true;
  return stack;
}

Job with_buffers(const Problem& problem) {
  Job job;
  job.input("traces", problem.traces);
  job.input("shifts", problem.shifts);
  add_stack(job, problem);
  job.work = static_cast<double>(problem.size.adds());
  return job;
}

// For the kernels that take the table as it is.
void launch(Job& job, const Dimensions& size, std::string_view file, Shape global, Shape local) {
  job.program.add_files({"common/macros.cl", file});
  job.steps = {Launch{"moveout_stack",
                      {traces_id, shifts_id, stack_id, narrow(size.samples), narrow(size.traces_in),
                       narrow(size.traces_out), narrow(size.margin())},
                      std::move(global),
                      std::move(local)}};
}

void launch_on_cpu(Job& job, const Dimensions& size, Setup& setup) {
  const auto outputs = setup.tune("outputs", 64, doublings(1, 512));
  const auto span = setup.tune("span", 1024, doublings(64, 8192));
  job.program.define("OUTPUTS", outputs);
  job.program.define("SPAN", span);
  job.program.define("DEPTH", setup.tune("depth", 16, doublings(2, 64)));
  job.program.define("VECTORS", setup.tune("vectors", 4, doublings(1, 8)));
  launch(job, size, "moveout_stack/cpu.cl",
         {ceil_div(size.traces_out, outputs), ceil_div(size.window(), span)}, {1, 1});
}

void define_tile(Program& program, const Tile& tile) {
  program.define("ROWS", tile.rows);
  program.define("OUTPUTS", tile.outputs);
  program.define("RUN", tile.run);
}

void launch_direct(Job& job, const Dimensions& size, Setup& setup) {
  const auto tile = choose_direct_tile(setup, size);
  // A device may take fewer items than a row has.
  const auto row_items = setup.group_within_limit(lanes);
  define_tile(job.program, tile);
  job.program.define("LANES", row_items);
  const auto unroll = std::max<std::size_t>(2, 16 / std::bit_ceil(tile.run));
  job.program.define("UNROLL", setup.tune("direct-unroll", unroll, doublings(1, 16)));
  const auto groups = tile.across_outputs(size) * ceil_div(size.window(), tile.run * row_items);
  launch(job, size, "moveout_stack/direct.cl", {groups * tile.rows * row_items},
         {tile.rows * row_items});
}

// The traces' bits, then zeros, and from word `table` on the offsets.
Array joined(const Array& traces, std::size_t table, Mapping offset_words) {
  const auto memory = std::make_shared<const Mapping>(std::move(offset_words));
  const auto total = table + memory->bytes().size() / sizeof(std::uint32_t);
  return generated<std::uint32_t>({total}, [=](std::size_t first, std::span<std::uint32_t> out) {
    const auto take_until = [&](std::size_t end) {
      const auto part = out.first(std::min(out.size(), end - std::min(first, end)));
      out = out.subspan(part.size());
      return std::pair(std::exchange(first, first + part.size()), part);
    };
    if (const auto [at, part] = take_until(traces.count()); !part.empty())
      traces.fill(at, std::as_writable_bytes(part));
    std::ranges::fill(take_until(table).second, 0);
    const auto offsets = view_as<const std::uint32_t>(memory->bytes());
    if (!out.empty()) std::copy_n(&offsets[first - table], out.size(), out.begin());
  });
}

void launch_staged(Job& job, const Problem& problem, StagedTable staged, const DeviceInfo& device) {
  const auto& size = problem.size;
  const auto& staging = staged.staging;
  const auto& tile = staging.tile;
  // With the shorter side innermost, groups that run together fetch most in common.
  const auto inner_tiles = std::min(tile.across_outputs(size), tile.across_samples(size));
  job.program.add_files({"common/macros.cl", "moveout_stack/staged.cl"});
  define_tile(job.program, tile);
  job.program.define("OUTPUTS_INNER", inner_tiles < tile.across_samples(size) ? 1 : 0);
  job.program.define("PACKING", staging.packing);
  job.program.define("RADIX", radix);
  job.program.define("UNROLL", staging.unroll);
  job.program.define("STRETCH", staging.stretch);
  job.program.define("STAGE", staging.stage);
  job.program.define("BATCH", staging.batch);
  job.program.define("LOCAL_BATCHES", staging.local_batches());
  if (device.has_extension("cl_nv_compiler_options"))
    job.program.options += " -cl-nv-maxrregcount=" + std::to_string(staging.register_limit());

  // The last stretches reach past the end of the traces, into zeros that no stored sum uses.
  const auto table =
      round_up(problem.traces.count(), vector_words) + vector_words * staging.stretch;
  job.buffers.clear();
  const auto data =
      job.input("traces and offsets", joined(problem.traces, table, std::move(staged.offsets)));
  const auto stack = add_stack(job, problem);

  job.steps = {Launch{
      "moveout_stack",
      {data, stack, narrow(table), narrow(size.samples), narrow(staged.earliest),
       narrow(size.window()), narrow(size.traces_in), narrow(size.traces_out), narrow(inner_tiles)},
      {tile.groups(size) * tile.group()},
      {tile.group()}}};
}

void launch_on_gpu(Job& job, const Problem& problem, Setup& setup) {
  const Realised<std::int32_t> shifts(problem.shifts);
  const Stopwatch stopwatch;
  auto table = stage_table(setup, problem.size, shifts.values());
  job.host_preparation_seconds = stopwatch.seconds();
  if (table) {
    launch_staged(job, problem, std::move(*table), setup.device());
  } else {
    launch_direct(job, problem.size, setup);
  }
}

}  // namespace

Job plain_job(const Problem& problem, Setup& /*setup*/) {
  auto job = with_buffers(problem);
  launch(job, problem.size, "moveout_stack/plain.cl",
         {round_up(problem.size.window(), 256), problem.size.traces_out}, {});
  return job;
}

Job tuned_job(const Problem& problem, Setup& setup) {
  auto job = with_buffers(problem);
  if (setup.device().likes_few_items()) {
    launch_on_cpu(job, problem.size, setup);
  } else {
    job.prepare = [problem, &setup](Job& self) { launch_on_gpu(self, problem, setup); };
  }
  return job;
}

}  // namespace bench::moveout
