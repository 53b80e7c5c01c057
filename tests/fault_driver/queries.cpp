// Faults in what a driver says about itself, and in creating a context.
#include <algorithm>
#include <map>

#include "tests/fault_driver/faults.hpp"

namespace fault_driver {
namespace {

cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                  cl_device_id* devices, cl_uint* count) {
  if (strikes("list")) return CL_OUT_OF_HOST_MEMORY;
  const auto copies = fault("devices");
  if (!copies) return real.clGetDeviceIDs(platform, type, capacity, devices, count);
  const cl_uint wanted = std::stoul(*copies);
  if (count != nullptr) *count = wanted;
  if (wanted == 0) return CL_DEVICE_NOT_FOUND;
  cl_device_id first = nullptr;
  const cl_int code = real.clGetDeviceIDs(platform, type, 1, &first, nullptr);
  std::fill_n(devices, std::min(capacity, wanted), first);
  return code;
}

template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::optional<std::string> false_answer(cl_device_info key) {
  const std::map<cl_device_info, const char*> texts{
      {CL_DEVICE_NAME, "name"}, {CL_DEVICE_VENDOR, "vendor"}, {CL_DRIVER_VERSION, "version"}};
  if (texts.contains(key) && fault(texts.at(key))) return *fault(texts.at(key)) + '\0';
  const std::map<cl_device_info, std::string> nvidia{
      {CL_DEVICE_EXTENSIONS,
       bytes_of("cl_khr_fp64 cl_khr_pci_bus_info cl_nv_device_attribute_query")},
      {CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, bytes_of(cl_uint{9})},
      {CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, bytes_of(cl_uint{0})},
      {CL_DEVICE_PCI_BUS_INFO_KHR, bytes_of(cl_device_pci_bus_info_khr{})}};
  if (nvidia.contains(key) && fault("nvidia")) return nvidia.at(key);
  if (key == CL_DEVICE_MAX_MEM_ALLOC_SIZE && fault("largest-buffer"))
    return bytes_of<cl_ulong>(std::stoul(*fault("largest-buffer")));
  if (key == CL_DEVICE_TYPE && fault("type"))
    return bytes_of<cl_device_type>(fault("type") == "gpu" ? CL_DEVICE_TYPE_GPU
                                                           : CL_DEVICE_TYPE_CPU);
  if (key == CL_DEVICE_SINGLE_FP_CONFIG && fault("no-subnormals"))
    return bytes_of<cl_device_fp_config>(CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST);
  if (key == CL_DEVICE_PROFILE && fault("embedded")) return bytes_of("EMBEDDED_PROFILE");

  if (key == CL_DEVICE_EXTENSIONS && fault("no-fp64")) return bytes_of("");
  return std::nullopt;
}

cl_int device_info(cl_device_id device, cl_device_info key, size_t size, void* value,
                   size_t* needed) {
  const auto answer = false_answer(key);
  if (!answer) return real.clGetDeviceInfo(device, key, size, value, needed);
  if (needed != nullptr) *needed = answer->size();
  if (value != nullptr) answer->copy(static_cast<char*>(value), size);
  return CL_SUCCESS;
}

cl_context create_context(const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices,
                          void (*notify)(const char*, const void*, size_t, void*), void* data,
                          cl_int* error) {
  if (!strikes("context"))
    return real.clCreateContext(properties, count, devices, notify, data, error);
  if (error != nullptr) *error = CL_DEVICE_NOT_AVAILABLE;
  return nullptr;
}

cl_int work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info key,
                       size_t size, void* value, size_t* needed) {
  const cl_int code = real.clGetKernelWorkGroupInfo(kernel, device, key, size, value, needed);
  const auto limit = fault("group-limit");
  if (limit && key == CL_KERNEL_WORK_GROUP_SIZE && value != nullptr) {
    *static_cast<size_t*>(value) = std::stoul(*limit);
  }
  return code;
}

}  // namespace

void hook_queries(cl_icd_dispatch& table) {
  table.clGetDeviceIDs = device_ids;
  table.clGetDeviceInfo = device_info;
  table.clCreateContext = create_context;
  table.clGetKernelWorkGroupInfo = work_group_info;
}

}  // namespace fault_driver
