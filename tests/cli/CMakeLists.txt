# Each test_*.sh uses the command as a person would, in a folder of its own.
if(NOT TARGET orbital_command OR NOT UNIX OR CMAKE_CROSSCOMPILING)
  return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS test_*.sh)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REGEX REPLACE "^test_" "cli_" name ${name})
  add_test(NAME ${name} COMMAND bash ${script} $<TARGET_FILE:orbital_command>)
endforeach()
