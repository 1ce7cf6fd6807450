# orbital::shot (the writers and shot files) and the command.

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(jansson_hint QUIET jansson)
endif()
find_path(JANSSON_INCLUDE_DIR jansson.h HINTS ${jansson_hint_INCLUDE_DIRS})
find_library(JANSSON_LIBRARY jansson HINTS ${jansson_hint_LIBRARY_DIRS})
if(NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
  message(NOTICE "Orbital: Jansson was not found, so the core is built alone. For shot files and "
                 "the command, install it (libjansson-dev on Debian) and configure again.")
  return()
endif()

function(orbital_use_jansson target)
  target_include_directories(${target} SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
  target_link_libraries(${target} PRIVATE ${JANSSON_LIBRARY})
endfunction()

orbital_sources(shot_sources src/export src/shot)
orbital_library(orbital_shot shot ${shot_sources})
target_link_libraries(orbital_shot PUBLIC orbital)
orbital_use_jansson(orbital_shot)

orbital_sources(command_sources cli)
if(WIN32)
  list(FILTER command_sources EXCLUDE REGEX "_posix\\.c$")
else()
  list(FILTER command_sources EXCLUDE REGEX "_windows\\.c$")
endif()
add_executable(orbital_command ${command_sources})
orbital_own_target(orbital_command)
target_link_libraries(orbital_command PRIVATE orbital_shot)
# The generator expression keeps a multi-configuration build from adding a folder of its own.
set_target_properties(orbital_command PROPERTIES OUTPUT_NAME orbital
                      RUNTIME_OUTPUT_DIRECTORY $<1:${orbital_BINARY_DIR}>)
