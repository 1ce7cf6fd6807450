# Defines the target orbital::jansson if Jansson can be found. The installed package includes this
# too, since a static orbital::shot needs it.
if(TARGET orbital::jansson)
  return()
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND AND NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(jansson_hint QUIET jansson)
endif()
find_path(JANSSON_INCLUDE_DIR jansson.h HINTS ${jansson_hint_INCLUDE_DIRS})
find_library(JANSSON_LIBRARY jansson HINTS ${jansson_hint_LIBRARY_DIRS})
if(JANSSON_INCLUDE_DIR AND JANSSON_LIBRARY)
  add_library(orbital::jansson UNKNOWN IMPORTED GLOBAL)
  set_target_properties(orbital::jansson PROPERTIES IMPORTED_LOCATION ${JANSSON_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${JANSSON_INCLUDE_DIR})
endif()
