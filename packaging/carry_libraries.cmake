# Run by CPack on the staged files. An archive gets the libraries that a bare node lacks. The C and
# C++ libraries and the loader stay the node's own, since its drivers were built for those.
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()

set(prefix ${CPACK_TEMPORARY_DIRECTORY})
file(GLOB programs ${prefix}/bin/*)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|z|gcc_s|stdc\\+\\+|OpenCL))\\.so")
foreach(library ${libraries})
  file(COPY ${library} DESTINATION ${prefix}/lib/bench FOLLOW_SYMLINK_CHAIN)
  file(REAL_PATH ${library} real)
  get_filename_component(name ${real} NAME)
  execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX REPLACE ":.*" "" package "${owner}")
  if(package AND EXISTS /usr/share/doc/${package}/copyright)
    configure_file(/usr/share/doc/${package}/copyright ${prefix}/lib/bench/${package}.copyright COPYONLY)
  endif()
endforeach()

execute_process(COMMAND objdump --private-headers ${programs} ${libraries} OUTPUT_VARIABLE headers
                COMMAND_ERROR_IS_FATAL ANY)
foreach(family GLIBC GLIBCXX)
  string(REGEX MATCHALL " ${family}_[0-9.]+" versions "${headers}")
  list(SORT versions COMPARE NATURAL)
  list(GET versions -1 newest)
  string(REPLACE " ${family}_" "" ${family} "${newest}")
endforeach()
file(WRITE ${prefix}/REQUIREMENTS.txt
     "Unpack this anywhere, and run bin/bench. It takes from the machine:\n"
     "- glibc ${GLIBC} or later, and zlib\n"
     "- libstdc++ with GLIBCXX_${GLIBCXX}\n"
     "- the OpenCL loader (libOpenCL.so.1) and drivers\n"
     "- for reports only, Python with matplotlib\n")
