# Every folder here is picked up. Objects, not an archive: workloads register themselves.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
file(GLOB opencl_sources CONFIGURE_DEPENDS */*.opencl.cpp)
list(REMOVE_ITEM sources ${opencl_sources})

add_library(workloads OBJECT ${sources})
target_link_libraries(workloads PUBLIC harness tomlplusplus::tomlplusplus)

# Calls into libraries that need OpenCL, for the worker alone.
add_library(routines OBJECT ${opencl_sources})
target_link_libraries(routines PUBLIC harness_opencl ${CLBLAST_LIBRARY})
