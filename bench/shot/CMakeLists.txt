if(TARGET orbital::shot)
  orbital_benchmark(shot shot.c)
  target_link_libraries(bench_shot PRIVATE orbital::shot)
endif()
