# Programs find the course's files in ../share/warplab, built or installed alike. In the build
# tree these are relative links, so an edited plot script takes effect at once.
set(WARPLAB_COURSE_FILES .clang-format .devcontainer .gitattributes .gitignore CHANGELOG.md CMakeLists.txt LICENSE
    README.md warplab cli cmake common docs grading kernels labs plots solutions)

set(share "${PROJECT_BINARY_DIR}/share/warplab")
file(MAKE_DIRECTORY "${share}")
file(REAL_PATH "${share}" share)
file(REAL_PATH "${PROJECT_SOURCE_DIR}" source)
foreach(entry IN LISTS WARPLAB_COURSE_FILES)
  file(RELATIVE_PATH target "${share}" "${source}/${entry}")
  file(CREATE_LINK "${target}" "${share}/${entry}" SYMBOLIC)
endforeach()
