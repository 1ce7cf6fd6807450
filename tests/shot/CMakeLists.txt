if(NOT TARGET orbital::shot)
  return()
endif()

# One test makes Jansson's own allocations fail.
add_library(shot_test_json INTERFACE)
target_include_directories(shot_test_json SYSTEM INTERFACE ${JANSSON_INCLUDE_DIR})
target_link_libraries(shot_test_json INTERFACE ${JANSSON_LIBRARY})
orbital_unit_tests(shot orbital::shot shot_test_json)

# The folder above makes the examples' targets after this one has been read.
cmake_language(DEFER DIRECTORY ${orbital_SOURCE_DIR}/tests
               CALL target_link_libraries example_play_shot PRIVATE orbital::shot)
