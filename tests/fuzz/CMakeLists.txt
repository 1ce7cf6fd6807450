# tools/checks/fuzz.sh links this with libFuzzer. Elsewhere it is only compiled, so that it keeps up.
if(NOT TARGET orbital::shot)
  return()
endif()

option(ORBITAL_FUZZ "Link the fuzz target with libFuzzer; needs clang" OFF)
if(ORBITAL_FUZZ)
  add_executable(fuzz_shot shot.c)
  target_link_options(fuzz_shot PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz_shot OBJECT shot.c)
endif()
orbital_own_target(fuzz_shot)
target_link_libraries(fuzz_shot PRIVATE orbital::shot)
