// Calls that only give a GPU advice, or that some version of CUDA no longer has. None has a result
// besides its status, so they are defined without CUDA's header and its parameters.
int shim_begin(const char *call);
int cudaDeviceSynchronize(void);
int cudaDeviceReset(void);

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
// clang-format off
#define DEFINE(name, result) int name(void); int name(void) { return result; }
#define ADVICE(name) DEFINE(name, shim_begin(#name))
ADVICE(cudaDeviceSetSharedMemConfig) ADVICE(cudaFuncSetSharedMemConfig)
ADVICE(cudaCtxResetPersistingL2Cache) ADVICE(cudaMemPoolSetAttribute) ADVICE(cudaDestroyTextureObject)
ADVICE(cudaProfilerStart) ADVICE(cudaProfilerStop)
DEFINE(cudaThreadSynchronize, cudaDeviceSynchronize()) DEFINE(cudaThreadExit, cudaDeviceReset())
DEFINE(__cudaRegisterFatBinaryEnd, 0) DEFINE(__cudaUnregisterFatBinary, 0) DEFINE(__cudaRegisterHostVar, 0)
    // clang-format on

    char __cudaInitModule(void);
char __cudaInitModule(void) {
    return 1;
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
