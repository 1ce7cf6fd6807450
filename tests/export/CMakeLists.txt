if(NOT TARGET orbital::shot)
  return()
endif()

# Jansson is the tests' independent reader of glTF.
add_library(export_test_json INTERFACE)
target_include_directories(export_test_json SYSTEM INTERFACE ${JANSSON_INCLUDE_DIR})
target_link_libraries(export_test_json INTERFACE ${JANSSON_LIBRARY})
orbital_unit_tests(export orbital::shot export_test_json)

add_executable(export_samples samples.c)
orbital_own_target(export_samples)
target_link_libraries(export_samples PRIVATE orbital::shot)
