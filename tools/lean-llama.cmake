# Cuts the build of llama-cpp-python to a third, at no cost in speed. It leans on that
# package's build files, so it is only used with the version in constraints.txt.
if(PROJECT_NAME STREQUAL "llama.cpp")
  # The bindings force this on in the cache and never load it. A normal variable wins.
  set(LLAMA_BUILD_COMMON OFF)
  # `llama` only describes graphs. The arithmetic is in ggml, which keeps -O3.
  if(NOT MSVC)
    cmake_language(DEFER CALL target_compile_options llama PRIVATE -O1)
  endif()
endif()
