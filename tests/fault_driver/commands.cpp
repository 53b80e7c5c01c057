// Faults in memory objects, launches and transfers.
#include <functional>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <vector>

#include <sys/stat.h>
#include <unistd.h>

#include "tests/fault_driver/faults.hpp"

namespace fault_driver {
namespace {

// bench gives a kernel its outputs, and only those, as sub-buffers with flags.
struct Output {
  cl_mem parent;
  cl_buffer_region region;
};

struct KernelState {
  std::optional<Output> output;
  int launches = 0;
};

std::set<const void*> mapped;
std::map<cl_mem, Output> outputs;
std::map<cl_kernel, KernelState> kernels;

void flip_bit(cl_command_queue queue, cl_mem memory, size_t offset, unsigned char step = 0) {
  unsigned char byte = 0;
  real.clEnqueueReadBuffer(queue, memory, CL_TRUE, offset, 1, &byte, 0, nullptr, nullptr);
  byte = step > 0 ? byte + step : byte ^ 1U;
  real.clEnqueueWriteBuffer(queue, memory, CL_TRUE, offset, 1, &byte, 0, nullptr, nullptr);
  real.clFinish(queue);
}

// The lowest bit of the last word: the smallest error there is, in the place most easily missed.
void damage(cl_command_queue queue, const Output& output) {
  if (fault("only-optimised") && !optimised()) return;
  const auto end = output.region.origin + output.region.size;
  if (fault("jitter")) flip_bit(queue, output.parent, end - 4, 1 + std::random_device()() % 255);
  if (fault("flip-bit") == "kernel") flip_bit(queue, output.parent, end - 4);
  // Beyond any tolerance, and not undone by a second launch.
  if (fault("flip-bit") == "high") flip_bit(queue, output.parent, end - 1, 0x10);
  if (fault("flip-bit") == "optimised" && optimised()) flip_bit(queue, output.parent, end - 4);
  // Strikes only in the process that manages to create the file.
  if (const auto file = fault("flip-once"); file && mkdir(file->c_str(), 0700) == 0)
    flip_bit(queue, output.parent, end - 4);
  if (fault("overrun")) flip_bit(queue, output.parent, end);
  if (fault("underrun")) flip_bit(queue, output.parent, output.region.origin - 1);
}

cl_int do_nothing(cl_command_queue queue, cl_event* event) {
  return real.clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
}

cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* region, cl_int* error) {
  if (strikes("allocate")) {
    *error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return nullptr;
  }
  cl_mem memory = real.clCreateSubBuffer(parent, flags, type, region, error);
  if (flags != 0) outputs[memory] = {parent, *static_cast<const cl_buffer_region*>(region)};
  return memory;
}

cl_int release_memory(cl_mem memory) {
  cl_uint references = 0;
  real.clGetMemObjectInfo(memory, CL_MEM_REFERENCE_COUNT, sizeof references, &references, nullptr);
  if (references == 1 && outputs.erase(memory) > 0) strikes("release");
  return real.clReleaseMemObject(memory);
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* error) {
  cl_kernel kernel = real.clCreateKernel(program, name, error);
  kernels.erase(kernel);
  if (targets(name)) kernels[kernel] = {};
  return kernel;
}

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  if (kernels.contains(kernel) && size == sizeof(cl_mem) && value != nullptr) {
    const auto output = outputs.find(*static_cast<const cl_mem*>(value));
    if (output != outputs.end()) kernels[kernel].output = output->second;
  }
  return real.clSetKernelArg(kernel, index, size, value);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
              const size_t* global, const size_t* local, cl_uint waits, const cl_event* wait_list,
              cl_event* event) {
  std::vector<size_t> range(global, global + dimensions);
  const auto enqueue = [&] {
    return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, range.data(), local,
                                       waits, wait_list, event);
  };
  if (!kernels.contains(kernel)) return enqueue();
  auto& state = kernels[kernel];
  const bool first = ++state.launches == 1;
  if (strikes(first ? "launch" : "time")) return CL_OUT_OF_RESOURCES;
  // A test can tell from the folder that a timed launch is under way.
  if (const auto folder = fault("linger"); folder && !first && mkdir(folder->c_str(), 0700) == 0)
    sleep(1);
  if (fault("never-runs") == "zeros" && state.output) {
    const cl_uchar zero = 0;
    return real.clEnqueueFillBuffer(queue, state.output->parent, &zero, 1,
                                    state.output->region.origin, state.output->region.size, 0,
                                    nullptr, event);
  }
  if (fault("never-runs") == "" || (fault("never-runs") == "again" && !first))
    return do_nothing(queue, event);
  if (const auto limit = fault("group-limit"); limit && local != nullptr) {
    const auto items = std::accumulate(local, local + dimensions, size_t{1}, std::multiplies<>());
    if (items > std::stoul(*limit)) return CL_INVALID_WORK_GROUP_SIZE;
  }
  if (fault("missing-group")) {
    range.back() -= local != nullptr ? local[dimensions - 1] : 1;
    if (range.back() == 0) return do_nothing(queue, event);
  }
  note_launch();
  const cl_int code = enqueue();
  if (state.output) damage(queue, *state.output);
  return code;
}

cl_int launch_task(cl_command_queue queue, cl_kernel kernel, cl_uint waits,
                   const cl_event* wait_list, cl_event* event) {
  const size_t one = 1;
  return launch(queue, kernel, 1, nullptr, &one, &one, waits, wait_list, event);
}

void* map_buffer(cl_command_queue queue, cl_mem memory, cl_bool blocking, cl_map_flags flags,
                 size_t offset, size_t size, cl_uint waits, const cl_event* wait_list,
                 cl_event* event, cl_int* error) {
  void* host = real.clEnqueueMapBuffer(queue, memory, blocking, flags, offset, size, waits,
                                       wait_list, event, error);
  mapped.insert(host);
  if (flags != CL_MAP_READ || !fault("stale-map")) return host;
  real.clEnqueueUnmapMemObject(queue, memory, host, 0, nullptr, nullptr);
  static std::string first_contents(static_cast<const char*>(host), size);
  return first_contents.data();
}

// bench's own uploads and checks block, and go through the start of a mapped buffer.
bool is_timed(cl_bool blocking, const void* host) {
  return blocking == CL_FALSE || !mapped.contains(host);
}

cl_int write_buffer(cl_command_queue queue, cl_mem memory, cl_bool blocking, size_t offset,
                    size_t size, const void* host, cl_uint waits, const cl_event* wait_list,
                    cl_event* event) {
  if (strikes("upload")) return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  if (is_timed(blocking, host) && fault("no-transfer")) return do_nothing(queue, event);
  const cl_int code = real.clEnqueueWriteBuffer(queue, memory, blocking, offset, size, host, waits,
                                                wait_list, event);
  if (is_timed(blocking, host) && fault("flip-bit") == "transfer")
    flip_bit(queue, memory, offset + size - 1);
  return code;
}

cl_int read_buffer(cl_command_queue queue, cl_mem memory, cl_bool blocking, size_t offset,
                   size_t size, void* host, cl_uint waits, const cl_event* wait_list,
                   cl_event* event) {
  if (strikes("verify")) return CL_OUT_OF_RESOURCES;
  if (is_timed(blocking, host) ? fault("no-transfer") : fault("no-read"))
    return do_nothing(queue, event);
  const cl_int code = real.clEnqueueReadBuffer(queue, memory, blocking, offset, size, host, waits,
                                               wait_list, event);
  if (is_timed(blocking, host) && fault("flip-bit") == "transfer") {
    real.clFinish(queue);
    static_cast<unsigned char*>(host)[size - 1] ^= 1U;
  }
  return code;
}

cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                   size_t to_offset, size_t size, cl_uint waits, const cl_event* wait_list,
                   cl_event* event) {
  if (fault("no-transfer")) return do_nothing(queue, event);
  const cl_int code = real.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, waits,
                                               wait_list, event);
  if (fault("flip-bit") == "transfer") flip_bit(queue, to, to_offset + size - 1);
  return code;
}

}  // namespace

void hook_commands(cl_icd_dispatch& table) {
  table.clCreateSubBuffer = create_sub_buffer;
  table.clReleaseMemObject = release_memory;
  table.clCreateKernel = create_kernel;
  table.clSetKernelArg = set_argument;
  table.clEnqueueNDRangeKernel = launch;
  table.clEnqueueTask = launch_task;
  table.clEnqueueMapBuffer = map_buffer;
  table.clEnqueueWriteBuffer = write_buffer;
  table.clEnqueueReadBuffer = read_buffer;
  table.clEnqueueCopyBuffer = copy_buffer;
}

}  // namespace fault_driver
