orbital_benchmark(orbit orbit.c)
