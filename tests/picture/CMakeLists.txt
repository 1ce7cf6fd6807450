if(TARGET orbital::shot)
  orbital_unit_tests(picture orbital::shot)
endif()
