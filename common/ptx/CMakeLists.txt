find_package(Threads REQUIRED)
warplab_library(warplab_ptx warplab_model warplab_base Threads::Threads)
# As on a GPU, integers wrap, and a multiply and an add are fused only where the PTX says so.
target_compile_options(warplab_ptx PRIVATE -fwrapv -ffp-contract=off -fno-math-errno)
