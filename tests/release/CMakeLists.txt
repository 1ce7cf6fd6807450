# What users stored with a release opens whole in every later one.
if(NOT TARGET orbital::shot)
  return()
endif()

orbital_unit_tests(release orbital::shot)
