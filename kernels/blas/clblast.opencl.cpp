#include <array>
#include <cmath>
#include <filesystem>

#include <clblast.h>
#include <dlfcn.h>

#include <fmt/format.h>

#include "harness/cases/job.hpp"
#include "harness/device/opencl_errors.hpp"
#include "harness/device/routine.hpp"

namespace bench::blas {
namespace {

namespace compute = boost::compute;
using clblast::Precision;
using clblast::StatusCode;
using Parameters = std::unordered_map<std::string, std::size_t>;

constexpr std::array version{CLBLAST_VERSION_MAJOR, CLBLAST_VERSION_MINOR, CLBLAST_VERSION_PATCH};

// CLBlast passes the driver's errors on, and numbers its own from -1000 down.
void check_status(StatusCode status) {
  if (status == StatusCode::kInvalidLocalMemUsage ||
      status == StatusCode::kInvalidLocalThreadsTotal ||
      status == StatusCode::kInvalidLocalThreadsDim) {
    throw Unchecked(
        "CLBlast's parameters ask for more local memory or work-items than the kernel may have "
        "here; try `bench tune`");
  }
  constexpr int first_own_code = -1000;
  const int code = static_cast<int>(status);
  if (code <= first_own_code)
    throw DriverError(
        fmt::format("CLBlast gave its own status {}, which need not be the driver's fault", code));
  check(code, "CLBlast");
}

// Makes the library use `wanted`, or its own values if that is empty, and returns those in force.
// An override would otherwise outlast its case.
Parameters use_parameters(const compute::command_queue& queue, const std::string& kernel,
                          Precision precision, const Values& wanted) {
  static std::map<std::pair<std::string, Precision>, Parameters> stock;
  auto* const device = queue.get_device().id();
  auto& own = stock[{kernel, precision}];
  if (own.empty()) check_status(clblast::RetrieveParameters(device, kernel, precision, own));
  auto parameters = wanted.empty() ? own : Parameters(wanted.begin(), wanted.end());
  check_status(clblast::OverrideParameters(device, kernel, precision, parameters));
  return parameters;
}

template <class Real>
Routine::Bound gemm(Routine::Operands operands) {
  constexpr auto precision =
      sizeof(Real) == sizeof(float) ? Precision::kSingle : Precision::kDouble;
  constexpr auto layout = clblast::Layout::kColMajor;
  constexpr auto as_is = clblast::Transpose::kNo;
  auto [queue, buffers, values] = std::move(operands);
  const auto used = use_parameters(queue, "Xgemm", precision, values);
  if (version < std::array{1, 6, 3} && used.at("GEMMK") == 1 && used.at("MWG") != used.at("NWG")) {
    throw Unchecked(
        "CLBlast before 1.6.3 computes wrongly with its own parameters for this device (GEMMK=1, "
        "MWG != NWG); "
        "that is no fault of the driver");
  }
  const auto n = static_cast<std::size_t>(std::lround(std::sqrt(buffers[0].size() / sizeof(Real))));
  // Otherwise every call would allocate its own.
  std::size_t scratch_bytes = 0;
  check_status(clblast::GemmTempBufferSize<Real>(layout, as_is, as_is, n, n, n, 0, n, 0, n, 0, n,
                                                 &queue.get(), scratch_bytes));
  const auto scratch =
      scratch_bytes > 0 ? compute::buffer(queue.get_context(), scratch_bytes) : compute::buffer();
  return [=, queue = queue, buffers = buffers]() mutable {
    check_status(clblast::Gemm<Real>(layout, as_is, as_is, n, n, n, 1, buffers[0].get(), 0, n,
                                     buffers[1].get(), 0, n, 0, buffers[2].get(), 0, n,
                                     &queue.get(), nullptr, scratch.get()));
  };
}

Routine::Bound axpy(Routine::Operands operands) {
  use_parameters(operands.queue, "Xaxpy", Precision::kSingle, operands.values);
  return [operands]() mutable {
    const auto& x = operands.buffers[0];
    check_status(clblast::Axpy<float>(x.size() / sizeof(float), 2, x.get(), 0, 1,
                                      operands.buffers[1].get(), 0, 1, &operands.queue.get()));
  };
}

Routine::Bound dot(Routine::Operands operands) {
  use_parameters(operands.queue, "Xdot", Precision::kSingle, operands.values);
  return [operands]() mutable {
    const auto& x = operands.buffers[0];
    check_status(clblast::Dot<float>(x.size() / sizeof(float), operands.buffers[2].get(), 0,
                                     x.get(), 0, 1, operands.buffers[1].get(), 0, 1,
                                     &operands.queue.get()));
  };
}

// CLBlast cannot be asked, and may have been upgraded since we were built, but its file's name
// tells.
std::string library() {
  constexpr std::string_view stem = "libclblast.so.";
  Dl_info loaded{};
  std::error_code ignored;
  const auto file = dladdr(dlsym(RTLD_DEFAULT, "CLBlastSgemm"), &loaded) != 0
                        ? std::filesystem::canonical(loaded.dli_fname, ignored).filename().string()
                        : "";
  if (file.starts_with(stem) && file.find('.', stem.size()) != std::string::npos)
    return "CLBlast " + file.substr(stem.size());
  return fmt::format("CLBlast {}", fmt::join(version, "."));
}

const std::array routines{Routine("sgemm", library(), gemm<float>),
                          Routine("dgemm", library(), gemm<double>),
                          Routine("axpy", library(), axpy), Routine("dot", library(), dot)};

}  // namespace
}  // namespace bench::blas
