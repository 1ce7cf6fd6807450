if(TARGET orbital::shot)
  # One test makes Jansson's own allocations fail.
  orbital_unit_tests(shot orbital::shot orbital::jansson)
endif()
