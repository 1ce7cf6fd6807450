add_test(NAME docs COMMAND ${CMAKE_COMMAND} -DROOT=${orbital_SOURCE_DIR}
         -P ${CMAKE_CURRENT_SOURCE_DIR}/check_pages.cmake)
