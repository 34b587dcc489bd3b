// The calls that launch a kernel. per_thread.c includes this.
#include "runtime.h"

static cudaError_t launch_kernel(const void *function, dim3 grid, dim3 block, void **arguments,
                                 size_t dynamic_smem, cudaStream_t stream, bool is_cooperative) {
    static const cudaError_t errors[] = {[SIM_BAD_SHAPE] = CUDART_VERSION < 13000
                                                               ? cudaErrorInvalidConfiguration
                                                               : cudaErrorInvalidValue,
                                         [SIM_TOO_MANY_REGISTERS] = cudaErrorLaunchOutOfResources,
                                         [SIM_BAD_VALUE] = cudaErrorInvalidValue,
                                         [SIM_BAD_CLUSTER] = cudaErrorInvalidClusterSize,
                                         [SIM_TOO_MANY_BLOCKS] = cudaErrorCooperativeLaunchTooLarge,
                                         [SIM_OUT_OF_MEMORY] = cudaErrorMemoryAllocation};
    const char *call = "A launch";
    SimLaunch launch = {
        .function = function,
        .shape = {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, dynamic_smem},
        .arguments = arguments,
        .is_cooperative = is_cooperative,
        .trace = shim_launch_trace()};
    RETURN_IF_FAILED(shim_begin_in(call, stream, &launch.stream));
    RETURN_IF_FAILED(shim_find_kernel(call, function, &launch.kernel));
    REQUIRE_IN(call, arguments || !launch.kernel->has_parameters, cudaErrorInvalidValue,
               "the kernel has parameters, and it was given no arguments");
    char reason[SIM_REASON_BYTES];
    const SimOutcome outcome = sim_launch(&launch, reason);
    if (outcome != SIM_RAN) {
        sim_refuse(launch.kernel, call, cudaGetErrorName(errors[outcome]), reason, &launch.trace);
    }
    shim_has_printed |= outcome == SIM_RAN && launch.kernel->calls_printf;
    return shim_failed(errors[outcome]);
}

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                             size_t sharedMem, cudaStream_t stream) {
    return launch_kernel(func, gridDim, blockDim, args, sharedMem, stream, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                                        size_t sharedMem, cudaStream_t stream) {
    return launch_kernel(func, gridDim, blockDim, args, sharedMem, stream, true);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *func, void **args) {
    REQUIRE(config, NULL_POINTER);
    bool is_cooperative = false;
    for (size_t i = 0; i < config->numAttrs; i++) {
        is_cooperative |= config->attrs[i].id == cudaLaunchAttributeCooperative &&
                          config->attrs[i].val.cooperative;
    }
    return launch_kernel(func, config->gridDim, config->blockDim, args, config->dynamicSmemBytes,
                         config->stream, is_cooperative);
}

// CUDA 13 turns <<<>>> into this, and CUDA 12 into cudaLaunchKernel.
// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#ifdef SHIM_PER_THREAD
#define __cudaLaunchKernel __cudaLaunchKernel_ptsz
#endif
cudaError_t __cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                               size_t smem, cudaStream_t stream);
cudaError_t __cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                               size_t smem, cudaStream_t stream) {
    return launch_kernel(kernel, grid, block, arguments, smem, stream, false);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
