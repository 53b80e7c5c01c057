cmake_minimum_required(VERSION 3.22)
project(bench VERSION 0.1.0 LANGUAGES CXX)

option(BUILD_TESTING "Build the tests and the fault-injecting driver" OFF)
option(SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(benchmark REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_library(CLBLAST_LIBRARY clblast REQUIRED)
find_package(CLI11 REQUIRED)
find_library(ELF_LIBRARY elf REQUIRED)
find_package(fmt REQUIRED)
find_path(IMATH_INCLUDE_DIR Imath/half.h REQUIRED)
find_package(nlohmann_json REQUIRED)
# Link to whichever loader the machine has, with or without a development package.
find_library(OpenCL_LIBRARY NAMES OpenCL libOpenCL.so.1 PATHS /usr/local/cuda/lib64 /opt/rocm/lib)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)

# References must round exactly as the kernels do, hence no contraction.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno -fopenmp-simd)
# g++ 12 warns falsely inside std::string.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined -static-libasan)
endif()
# A higher target makes Boost.Compute import symbols that a 1.2 loader lacks.
add_compile_definitions(CL_TARGET_OPENCL_VERSION=120)
include_directories(${PROJECT_SOURCE_DIR})

add_subdirectory(harness)
add_subdirectory(kernels)
add_subdirectory(bench)
add_subdirectory(packaging)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
