#include "harness/device/execution.hpp"

#include <fmt/core.h>

#include "harness/device/opencl_errors.hpp"
#include "harness/device/routine.hpp"
#include "harness/support/stopwatch.hpp"
#include "harness/verifying/comparison.hpp"

namespace bench {
namespace {

// A failed command may show in nothing but its event.
void check_completed(const compute::event& event) {
  if (event.get() != nullptr) check(std::min<cl_int>(event.status(), CL_SUCCESS), "the command");
}

double seconds_between(const compute::event& first, const compute::event& last) {
  cl_ulong start = 0;
  cl_ulong end = 0;
  const auto read = [](const compute::event& event, cl_profiling_info key, cl_ulong& time) {
    return event.get() != nullptr &&
           clGetEventProfilingInfo(event.get(), key, sizeof time, &time, nullptr) == CL_SUCCESS;
  };
  const bool known =
      read(first, CL_PROFILING_COMMAND_START, start) && read(last, CL_PROFILING_COMMAND_END, end);
  return known && end > start ? static_cast<double>(end - start) * 1e-9 : 0;
}

}  // namespace

GroupTooLarge::GroupTooLarge(std::size_t kernel_limit)
    : std::runtime_error(fmt::format("the kernel takes work-groups of at most {}", kernel_limit)),
      limit(kernel_limit) {}

Execution::Execution(Session& session, const Job& job, std::size_t guard_size)
    : session_(session), job_(job) {
  session.uplink().enter(phase::allocate);
  for (const auto& buffer : job.buffers)
    storage_.emplace_back(session, buffer, job.is_guarded(buffer) ? guard_size : 0);
  session.uplink().enter(phase::upload);
  for (auto& storage : storage_) {
    if (!storage.buffer().is_output) storage.upload();
  }
}

void Execution::use(const compute::program& program, const std::string& suffix) {
  job_.for_each_launch([&](const Launch& launch) {
    auto kernel = program.create_kernel(launch.kernel + suffix);
    for (std::size_t i = 0; i < launch.arguments.size(); ++i) {
      const auto& argument = launch.arguments[i];
      if (argument.buffer) {
        kernel.set_arg(i, storage_.at(argument.buffer->index).memory());
      } else if (argument.local_bytes > 0) {
        kernel.set_arg(i, argument.local_bytes, nullptr);
      } else {
        kernel.set_arg(i, argument.scalar.size(), argument.scalar.data());
      }
    }
    kernels_[&launch] = std::move(kernel);
  });
}

void Execution::poison_outputs() {
  poison_ = poisons.at(poisonings_++ % poisons.size());
  for (auto& storage : storage_) {
    if (storage.buffer().is_output) storage.poison_all(poison_);
  }
}

Timing Execution::run(std::size_t repetitions) {
  Timing timing;
  for (auto& storage : storage_) storage.unmap();
  Stopwatch stopwatch;
  if (!job_.before_each.empty()) {
    for (const auto& step : job_.before_each) enqueue(step, nullptr);
    finish();
    timing.before_each = stopwatch.seconds();
  }

  // Only the two ends get events: one on every launch would open gaps between them.
  // NOLINTBEGIN(misc-const-correctness): the driver writes them
  compute::event first;
  compute::event last;
  // NOLINTEND(misc-const-correctness)
  const auto commands = repetitions * job_.steps.size();
  stopwatch.restart();
  for (std::size_t i = 0; i < commands; ++i) {
    cl_event* event = i == 0 ? &first.get() : nullptr;
    if (i > 0 && i + 1 == commands) event = &last.get();
    enqueue(job_.steps[i % job_.steps.size()], event);
    if (job_.waits_for_each && i + 1 < commands) finish();
  }
  finish();
  timing.host = stopwatch.seconds();

  check_completed(first);
  check_completed(last);
  timing.event = seconds_between(first, commands > 1 ? last : first);
  session_.uplink().advance();
  return timing;
}

void Execution::verify(OutputKeeper* keeper) {
  observed_ = {};
  for (const auto& step : job_.before_check) enqueue(step, nullptr);
  finish();
  std::deque<Comparison> comparisons;
  for (auto& storage : storage_) {
    const auto& buffer = storage.buffer();
    if (!buffer.is_output) continue;
    auto& comparison =
        comparisons.emplace_back(buffer, poison_, [&buffer, keeper](std::size_t index) {
          if (keeper != nullptr) keeper->mark_wrong(buffer, index);
        });
    storage.read([&](std::size_t offset, std::span<std::byte> piece) {
      if (keeper != nullptr) keeper->take(buffer, offset, piece);
      comparison.add(offset, piece);
      if (buffer.observe) buffer.observe(piece, observed_);
    });
  }
  if (!std::ranges::all_of(comparisons, &Comparison::is_right))
    std::ranges::for_each(storage_, &Storage::check_reading);
  if (job_.is_users) {  // first, since a stray write may be why an answer is wrong
    check_guards();
    check_inputs();
  }
  for (const auto& comparison : comparisons) comparison.conclude();
  if (!job_.is_users) check_guards();
}

void Execution::check_guards() {
  for (auto& storage : storage_) storage.check_guards();
}

// Later launches would do other work than the first, whatever answer they gave.
void Execution::check_inputs() {
  for (auto& storage : storage_) {
    if (storage.buffer().is_output) continue;
    Comparison comparison(storage.buffer());
    storage.read(std::bind_front(&Comparison::add, &comparison));
    if (comparison.is_right()) continue;
    throw WrongResult(
        fmt::format("the kernel changes {}, which is not an output", storage.buffer().name),
        {.stray_write = true});
  }
}

bool Execution::stays_on_device() const {
  return !job_.waits_for_each && !job_.has_step<Map>() &&
         std::ranges::all_of(storage_, &Storage::on_device);
}

bool Execution::writes_to_host() const {
  return std::ranges::any_of(storage_, [](const Storage& storage) {
    return storage.buffer().is_output && !storage.on_device();
  });
}

void Execution::enqueue(const Step& step, cl_event* event) {
  std::visit([&](const auto& kind) { this->enqueue(kind, event); }, step);
}

void Execution::enqueue(const Launch& launch, cl_event* event) {
  const auto& kernel = kernels_.at(&launch);
  const cl_int code = clEnqueueNDRangeKernel(
      session_.queue().get(), kernel.get(), launch.global.size(), nullptr, launch.global.data(),
      launch.local.empty() ? nullptr : launch.local.data(), 0, nullptr, event);
  // Asked only after a refusal, because some drivers run larger groups than the limit they state.
  if (code == CL_INVALID_WORK_GROUP_SIZE || code == CL_OUT_OF_RESOURCES) {
    const auto limit =
        kernel.get_work_group_info<std::size_t>(session_.device(), CL_KERNEL_WORK_GROUP_SIZE);
    if (limit > 0 && limit < volume(launch.local)) throw GroupTooLarge(limit);
  }
  check(code, "clEnqueueNDRangeKernel");
}

void Execution::enqueue(const Copy& copy, cl_event* event) {
  const auto& from = storage_.at(copy.from.index);
  const auto& to = storage_.at(copy.to.index);
  auto* const queue = session_.queue(copy.queue).get();
  queues_ = std::max(queues_, copy.queue + 1);
  // Pageable memory moves by up to a tenth faster when the caller waits.
  const cl_bool blocking =
      from.buffer().place == Place::pageable || to.buffer().place == Place::pageable;
  if (!from.on_device()) {
    check(clEnqueueWriteBuffer(queue, to.memory(), blocking, 0, to.size(), from.host_data(), 0,
                               nullptr, event),
          "clEnqueueWriteBuffer");
  } else if (!to.on_device()) {
    check(clEnqueueReadBuffer(queue, from.memory(), blocking, 0, to.size(), to.host_data(), 0,
                              nullptr, event),
          "clEnqueueReadBuffer");
  } else {
    check(
        clEnqueueCopyBuffer(queue, from.memory(), to.memory(), 0, 0, to.size(), 0, nullptr, event),
        "clEnqueueCopyBuffer");
  }
}

void Execution::enqueue(const Map& map, cl_event* /*event*/) {
  storage_.at(map.buffer.index).map();
}

void Execution::enqueue(const Call& call, cl_event* /*event*/) {
  auto& routine = routines_[&call];
  if (!routine) {
    std::vector<compute::buffer> buffers;
    for (const auto id : call.buffers) buffers.emplace_back(storage_.at(id.index).memory());
    routine = Routine::bind(call.routine, {session_.queue(), buffers, call.values});
  }
  routine();
}

void Execution::finish() {
  // Every queue must be under way before we wait for the first.
  for (std::size_t i = 1; i < queues_; ++i) session_.queue(i).flush();
  for (std::size_t i = 0; i < queues_; ++i) session_.queue(i).finish();
}

}  // namespace bench
