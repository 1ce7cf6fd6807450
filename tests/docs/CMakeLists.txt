add_test(NAME docs COMMAND ${CMAKE_COMMAND} -DROOT=${orbital_SOURCE_DIR}
         -P ${CMAKE_CURRENT_SOURCE_DIR}/check_pages.cmake)

# The README says what its program prints: the offset of 5, plus a lag of 3 * 0.2 / ln 2.
add_test(NAME readme_program COMMAND example_follow_camera)
set_tests_properties(readme_program PROPERTIES PASS_REGULAR_EXPRESSION "is 5\\.9 behind")

# docs/fields.md must be what the tables give now. `./dev fields` writes it.
add_executable(write_fields write_fields.c)
orbital_own_target(write_fields)
target_link_libraries(write_fields PRIVATE orbital::orbital)
add_test(NAME docs_fields COMMAND sh -c "\"$1\" | diff \"$2\" - || { echo 'Run ./dev fields'; exit 1; }" sh
         $<TARGET_FILE:write_fields> ${orbital_SOURCE_DIR}/docs/fields.md)

find_package(SDL2 CONFIG QUIET)
if(SDL2_FOUND)
  foreach(step first main)
    add_executable(tutorial_${step} ${orbital_SOURCE_DIR}/examples/tutorial/${step}.c)
    orbital_own_target(tutorial_${step})
    # The tutorial includes "orbital.h", as a program with the two-file drop-in does.
    target_compile_options(tutorial_${step} PRIVATE -iquote${orbital_SOURCE_DIR}/include/orbital)
    target_link_libraries(tutorial_${step} PRIVATE orbital::orbital SDL2::SDL2)
  endforeach()
endif()
