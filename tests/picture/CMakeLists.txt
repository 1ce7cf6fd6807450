if(TARGET orbital::shot)
  add_library(picture_judge STATIC allowance.c cameras.c describe.c draw.c follower.c judge.c leg.c
              record.c scene.c stage.c survey.c wall.c)
  orbital_warnings(picture_judge)
  target_include_directories(picture_judge PRIVATE ${orbital_SOURCE_DIR}/tests)
  target_link_libraries(picture_judge PUBLIC orbital::shot PkgConfig::cmocka)
  orbital_unit_tests(picture picture_judge)
endif()
