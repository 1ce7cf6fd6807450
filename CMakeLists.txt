cmake_minimum_required(VERSION 3.21)

file(STRINGS include/orbital/base.h version_lines REGEX "^#define ORB_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)
project(orbital VERSION ${version} LANGUAGES C
        DESCRIPTION "Moves cameras, and anything else that travels around a point")

option(ORBITAL_SHOT "Build shot files and the command, if Jansson is found" ${PROJECT_IS_TOP_LEVEL})
option(ORBITAL_MODELS "Let the command read models, if Assimp is found" ON)
option(ORBITAL_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(ORBITAL_TESTS "Build the tests and examples; needs cmocka" OFF)
option(ORBITAL_BENCH "Build the benchmarks; needs their rivals" OFF)
option(ORBITAL_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/Targets.cmake)

orbital_sources(core_sources src/math src/reflect src/motion src/blend src/view src/rigs
                src/mesh src/viewer src/director src/world src/review)
orbital_library(orbital orbital ${core_sources})
if(NOT MSVC)
  # Users compile the core as a drop-in pair, under their own -Wextra.
  target_compile_options(orbital PRIVATE -Wmissing-field-initializers)
endif()
if(UNIX)
  target_link_libraries(orbital PUBLIC m)
endif()

if(ORBITAL_SHOT)
  include(cmake/Shot.cmake)
endif()
if(ORBITAL_INSTALL)
  include(cmake/Install.cmake)
endif()
if(BUILD_SHARED_LIBS AND (ORBITAL_TESTS OR ORBITAL_BENCH))
  message(FATAL_ERROR "The tests and benchmarks call hidden functions: turn BUILD_SHARED_LIBS off.")
endif()
if(ORBITAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(ORBITAL_BENCH)
  add_subdirectory(bench)
endif()
