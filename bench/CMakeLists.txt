# `./dev bench` runs every program in the build's bench/bin.
function(orbital_benchmark name)
  add_executable(bench_${name} ${ARGN})
  orbital_own_target(bench_${name})
  target_include_directories(bench_${name} PRIVATE ${orbital_SOURCE_DIR}/bench
                             ${orbital_SOURCE_DIR}/tests)
  target_compile_definitions(bench_${name} PRIVATE ORBITAL_ROOT="${orbital_SOURCE_DIR}")
  target_link_libraries(bench_${name} PRIVATE orbital::orbital)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${orbital_BINARY_DIR}/bench/bin)
endfunction()

file(GLOB files CONFIGURE_DEPENDS *.c)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  orbital_benchmark(${name} ${file})
endforeach()

# A benchmark with rivals to build has a folder and a list of its own.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
