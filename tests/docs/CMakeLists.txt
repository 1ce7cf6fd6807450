add_test(NAME docs COMMAND ${CMAKE_COMMAND} -DROOT=${orbital_SOURCE_DIR}
         -P ${CMAKE_CURRENT_SOURCE_DIR}/check_pages.cmake)

# The README says what its program prints: the offset of 5, plus a lag of 3 * 0.2 / ln 2.
add_test(NAME readme_program COMMAND example_follow_camera)
set_tests_properties(readme_program PROPERTIES PASS_REGULAR_EXPRESSION "is 5\\.9 behind")
