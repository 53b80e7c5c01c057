# bench finds its workers beside itself, and its data in ../share/bench, so a prefix can be moved.
# The build folder has the same layout.
set(data ${PROJECT_BINARY_DIR}/share/bench)
file(MAKE_DIRECTORY ${data})
foreach(source scripts/draw_report.py scripts/bench_report results/reference)
  get_filename_component(name ${source} NAME)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${source} ${data}/${name} SYMBOLIC)
endforeach()

set(man_page ${CMAKE_CURRENT_BINARY_DIR}/bench.1)
add_custom_command(
  OUTPUT ${man_page}
  COMMAND ${CMAKE_COMMAND} -DBENCH=$<TARGET_FILE:bench> -DOUTPUT=${man_page}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake
  DEPENDS bench man_page.cmake bench.1.in)
add_custom_target(man-page ALL DEPENDS ${man_page})

install(TARGETS bench bench-worker bench-lister DESTINATION bin)
install(FILES ../scripts/draw_report.py DESTINATION share/bench)
install(DIRECTORY ../scripts/bench_report ../results/reference DESTINATION share/bench
        PATTERN __pycache__ EXCLUDE PATTERN pictures EXCLUDE)
install(FILES ${man_page} DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME bench)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/bench)
install(DIRECTORY ../docs ../examples DESTINATION share/doc/bench)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_NAME opencl-bench)
set(CPACK_PACKAGE_CONTACT "The bench authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Checks and times every OpenCL device")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Verified benchmarks, a diagnosis of broken set-ups, and comparisons between drivers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-matplotlib)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS opencl-icd)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/carry_libraries.cmake)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
