file(GLOB fault_sources CONFIGURE_DEPENDS fault_driver/*.cpp)
add_library(fault_driver MODULE ${fault_sources})
target_include_directories(fault_driver PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(fault_driver PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(fault_driver PROPERTIES CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_library(fake_nvml MODULE fake_nvml/nvml.cpp)
set_target_properties(fake_nvml PROPERTIES OUTPUT_NAME nvidia-ml SUFFIX .so.1
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/nvml)

# Never sanitized, as no real driver is.
foreach(library fault_driver fake_nvml)
  target_compile_options(${library} PRIVATE -fno-sanitize=all)
  target_link_options(${library} PRIVATE -fno-sanitize=all)
endforeach()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit-tests ${unit_sources})
target_link_libraries(unit-tests PRIVATE workloads harness_opencl GTest::gmock_main rapidcheck)
target_compile_definitions(unit-tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(unit-tests PRIVATE -O1)
add_test(NAME unit COMMAND unit-tests)

file(GLOB shortcut_sources CONFIGURE_DEPENDS shortcuts/*.cpp)
add_executable(shortcut-tests ${shortcut_sources})
target_link_libraries(shortcut-tests PRIVATE workloads routines GTest::gmock_main)
target_compile_definitions(shortcut-tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(shortcut-tests PRIVATE -O1)
