#include "harness/device/platforms.hpp"

#include <filesystem>

#include <dlfcn.h>
#include <link.h>

#include <CL/cl_ext.h>
#include <boost/compute/detail/get_object_info.hpp>

#include "harness/device/device_query.hpp"
#include "harness/device/opencl_errors.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

std::string real_path(const char* file) {
  std::error_code ignored;
  return std::filesystem::canonical(file, ignored).string();
}

std::string platform_text(cl_platform_id platform, cl_platform_info key) {
  return driver_text(
      boost::compute::detail::get_object_info<std::string>(clGetPlatformInfo, platform, key));
}

std::vector<cl_platform_id> platform_ids() {
  cl_uint count = 0;
  const cl_int code = clGetPlatformIDs(0, nullptr, &count);
  if (code != CL_SUCCESS || count == 0) {
    throw DriverError("the driver loads but gives no platform, " + error_name(code) +
                      "; check that its hardware is present and its kernel module loaded");
  }
  std::vector<cl_platform_id> ids(count);
  check(clGetPlatformIDs(count, ids.data(), nullptr), "clGetPlatformIDs");
  return ids;
}

std::vector<cl_device_id> device_ids(cl_platform_id platform) {
  cl_uint count = 0;
  const cl_int code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  if (code != CL_DEVICE_NOT_FOUND) check(code, "clGetDeviceIDs");
  if (code == CL_DEVICE_NOT_FOUND || count == 0) return {};
  std::vector<cl_device_id> ids(count);
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr), "clGetDeviceIDs");
  return ids;
}

}  // namespace

event::Loaded load_driver(const std::string& library) {
  void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (handle == nullptr) throw DriverError(dlerror());
  link_map* driver = nullptr;
  dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&driver));
  Dl_info loader{};
  dladdr(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"), &loader);
  return {real_path(driver->l_name), real_path(loader.dli_fname)};
}

Listing list_platforms() {
  Listing listing;
  for (auto* const platform : platform_ids()) {
    PlatformInfo info{.name = platform_text(platform, CL_PLATFORM_NAME),
                      .vendor = platform_text(platform, CL_PLATFORM_VENDOR),
                      .version = platform_text(platform, CL_PLATFORM_VERSION)};
    for (auto* const id : device_ids(platform)) {
      info.devices.push_back(query_device(id));
      info.devices.back().platform = info.name;
      listing.devices.push_back({platform, id, info.devices.back()});
    }
    listing.platforms.push_back(std::move(info));
  }
  return listing;
}

}  // namespace bench
