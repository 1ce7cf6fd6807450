# The two promises: what was written for a release, or saved by one, keeps working.
if(NOT TARGET orbital::shot)
  return()
endif()

orbital_unit_tests(release orbital::shot)

# A release's examples see only the public headers, as a user's program does.
file(GLOB examples CONFIGURE_DEPENDS 0.1.0/examples/*.c)
foreach(file IN LISTS examples)
  cmake_path(GET file STEM name)
  add_executable(released_${name} ${file})
  target_link_libraries(released_${name} PRIVATE orbital::shot)
  add_test(NAME release_example_${name} COMMAND released_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/0.1.0)
endforeach()

# list_tables.c finds the public tables and enums in a list that is made from the headers.
file(GLOB headers CONFIGURE_DEPENDS ${orbital_SOURCE_DIR}/include/orbital/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(described "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "ORB_API const orb_(table|enum) \\*[a-z0-9_]+\\(void\\)" found "${text}")
  list(TRANSFORM found REPLACE ".* orb_([a-z]+) \\*(.+)\\(void\\)" "list_public_\\1(\"\\2\", \\2())")
  foreach(call IN LISTS found)
    string(APPEND described "${call};\n")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT public_tables.inc CONTENT "${described}")

add_executable(list_tables list_tables.c)
orbital_own_target(list_tables)
target_include_directories(list_tables PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(list_tables PRIVATE orbital::shot)
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME release_surface
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/surface.sh check c $<TARGET_FILE:list_tables>)
endif()
