# The comma locale and every kernel are compiled in, so the programs need no file beside them.
find_program(LOCALEDEF localedef REQUIRED)
set(locale_source ${CMAKE_CURRENT_SOURCE_DIR}/supervision/decimal_comma.locale)
set(locale ${CMAKE_CURRENT_BINARY_DIR}/decimal_comma/LC_NUMERIC)
# localedef exits 1 for the categories that we leave out, so the file's presence is the test.
add_custom_command(
  OUTPUT ${locale}
  COMMAND ${LOCALEDEF} --quiet --force -f ANSI_X3.4-1968 -i ${locale_source} ./decimal_comma || test -s ${locale}
  DEPENDS ${locale_source})

file(GLOB_RECURSE kernel_names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/kernels/*.cl)
list(TRANSFORM kernel_names PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE kernel_files)
set(files ${locale} ${CMAKE_CURRENT_SOURCE_DIR}/drivers/known_libraries.txt ${kernel_files})
set(embedded  ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DNAMES=LC_NUMERIC;known_libraries.txt;${kernel_names}" "-DFILES=${files}"
          -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/support/embed.cmake
  DEPENDS ${files} support/embed.cmake
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
set(opencl_sources ${sources})
list(FILTER opencl_sources INCLUDE REGEX "/(device|measuring)/[^/]*$")
list(REMOVE_ITEM sources ${opencl_sources})

add_library(harness STATIC ${sources} ${embedded})
target_link_libraries(harness PUBLIC Boost::headers fmt::fmt nlohmann_json::nlohmann_json
                                     Threads::Threads PRIVATE ${ELF_LIBRARY} benchmark::benchmark)
target_include_directories(harness SYSTEM PRIVATE ${IMATH_INCLUDE_DIR})
# Without its table, Imath's half needs no library.
set_source_files_properties(cases/element.cpp PROPERTIES COMPILE_DEFINITIONS IMATH_HALF_NO_LOOKUP_TABLE)
set_source_files_properties(drivers/library_search.cpp PROPERTIES COMPILE_DEFINITIONS
                            BENCH_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")
set_source_files_properties(results/provenance.cpp PROPERTIES
                            COMPILE_DEFINITIONS BENCH_VERSION="${PROJECT_VERSION}")

# Only the worker links this part.
add_library(harness_opencl STATIC ${opencl_sources})
target_link_libraries(harness_opencl PUBLIC harness OpenCL::OpenCL ${CMAKE_DL_LIBS})
