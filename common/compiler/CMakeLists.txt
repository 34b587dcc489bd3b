warplab_library(warplab_compiler warplab_model warplab_base)

# Each user has a cache of their own, so only the name of the fetched toolkit's folder is built in.
execute_process(COMMAND bash "${PROJECT_SOURCE_DIR}/cmake/toolkit.sh" folder OUTPUT_VARIABLE fetched
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
get_filename_component(fetched "${fetched}" NAME)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/cmake/toolkit.sh")
set_property(SOURCE toolkit.c PROPERTY COMPILE_DEFINITIONS "WARPLAB_NVCC=\"${WARPLAB_COMPILER}\""
             "WARPLAB_FETCHED=\"warplab/${fetched}\"")
