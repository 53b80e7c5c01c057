file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(worker|lister).cpp$")
add_executable(bench ${sources})
target_link_libraries(bench PRIVATE workloads CLI11::CLI11)

add_executable(bench-worker worker.cpp)
target_link_libraries(bench-worker PRIVATE workloads routines)
add_executable(bench-lister lister.cpp)
target_link_libraries(bench-lister PRIVATE harness_opencl)
add_dependencies(bench bench-worker bench-lister)

foreach(program bench bench-worker bench-lister)
  # Where an archive carries its libraries. As a RUNPATH it serves these programs, and no driver.
  # The build has it too: CMake's stand-in has empty entries, which mean the current folder.
  set_target_properties(${program} PROPERTIES INSTALL_RPATH $ORIGIN/../lib/bench
                        INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
  target_link_options(${program} PRIVATE LINKER:--as-needed,--enable-new-dtags)
endforeach()
