# orbital::shot (the writers and shot files) and the command.

include(${CMAKE_CURRENT_LIST_DIR}/Jansson.cmake)
if(NOT TARGET orbital::jansson)
  message(NOTICE "Orbital: Jansson was not found, so the core is built alone. For shot files and "
                 "the command, install it (libjansson-dev on Debian) and configure again.")
  return()
endif()

function(orbital_use_jansson target)
  target_link_libraries(${target} PRIVATE orbital::jansson)
endfunction()

orbital_sources(shot_sources src/export src/shot)
orbital_library(orbital_shot shot ${shot_sources})
target_link_libraries(orbital_shot PUBLIC orbital)
orbital_use_jansson(orbital_shot)
if(BUILD_SHARED_LIBS)
  # The shot library calls private functions of the core, which a shared core does not export. So it
  # has a hidden copy of the core's code. A world may pass between the two, since the core has no
  # global state and never compares the addresses of its own functions or tables.
  add_library(orbital_hidden OBJECT ${core_sources})
  orbital_library_code(orbital_hidden)
  target_link_libraries(orbital_shot PRIVATE $<BUILD_INTERFACE:orbital_hidden>)
endif()

orbital_sources(command_sources cli)
if(WIN32)
  list(FILTER command_sources EXCLUDE REGEX "_posix\\.c$")
else()
  list(FILTER command_sources EXCLUDE REGEX "_windows\\.c$")
endif()
if(ORBITAL_MODELS AND NOT CMAKE_CROSSCOMPILING)
  find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h)
  find_library(ASSIMP_LIBRARY assimp)
endif()
if(ORBITAL_MODELS AND ASSIMP_INCLUDE_DIR AND ASSIMP_LIBRARY)
  add_library(orbital_assimp INTERFACE)
  target_include_directories(orbital_assimp SYSTEM INTERFACE ${ASSIMP_INCLUDE_DIR})
  target_link_libraries(orbital_assimp INTERFACE ${ASSIMP_LIBRARY})
  list(FILTER command_sources EXCLUDE REGEX "/cli/no_models\\.c$")
else()
  list(FILTER command_sources EXCLUDE REGEX "/cli/model/[a-z_/]+\\.c$")
endif()
add_executable(orbital_command ${command_sources})
orbital_warnings(orbital_command)
# gcc 12's vectoriser turns (double)(float)x into x, where the command measures what a float loses.
target_compile_options(orbital_command PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
target_link_libraries(orbital_command PRIVATE orbital::shot)
if(TARGET orbital_assimp)
  target_link_libraries(orbital_command PRIVATE orbital_assimp orbital::jansson)
endif()
# The generator expression keeps a multi-configuration build from adding a folder of its own.
# On Windows, its import library and symbols must not overwrite the core's.
set_target_properties(orbital_command PROPERTIES RUNTIME_OUTPUT_NAME orbital PDB_NAME orbital_command
                      RUNTIME_OUTPUT_DIRECTORY $<1:${orbital_BINARY_DIR}>)
