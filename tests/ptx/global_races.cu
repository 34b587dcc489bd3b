// Races in global memory, and races that uniform input would hide, marked as in faults.cu.
#include <cuda/atomic>
#include <initializer_list>

#define T threadIdx.x
#define B blockIdx.x
#define THREAD (B * blockDim.x + T)

enum { BLOCKS = 4, THREADS = 64, COUNT = BLOCKS * THREADS };

// `in` is all ones, and `out` and `flags` start as zeros.
#define KERNEL(name) __global__ void name(const int *in, int *out, int *flags)

KERNEL(lanes_share_a_bin) {
    out[THREAD / 2] += THREAD; // race
}
KERNEL(warps_without_a_barrier) {
    out[THREAD] = THREAD + 1;         // race
    flags[THREAD] = out[THREAD ^ 32]; // race
}
KERNEL(barrier_is_for_one_block) {
    out[THREAD] = THREAD + 1; // race
    __syncthreads();
    flags[THREAD] = B > 0 ? out[THREAD - THREADS] : 0; // race
}
KERNEL(later_block_overwrites) {
    const int next = out[THREAD + THREADS]; // race
    out[THREAD] = next + THREAD + 1;        // race
}
KERNEL(byte_of_a_word) {
    if (B == 0) {
        out[T] = 0x01020304; // race
    } else if (B == 3) {
        ((char *)out)[4 * T + 2] = 9; // race
    }
}
KERNEL(through_a_loaded_pointer) {
    __shared__ int *volatile place;
    place = out;
    __syncthreads();
    place[T] = B + 1; // race
}
KERNEL(cleared_by_block_0) {
    if (THREAD == 0) {
        *out = 0; // race
    }
    __syncthreads();
    atomicAdd(out, 1); // race
}
KERNEL(read_before_all_have_added) {
    atomicAdd(flags, 1); // race
    __threadfence();
    __syncthreads();
    if (B == BLOCKS - 1 && *flags == COUNT) { // race
        out[T] = 1;
    }
}
KERNEL(atomic_for_one_block) {
    atomicAdd_block(out, 1); // race
}
KERNEL(volatile_is_not_atomic) {
    if (T == 0) {
        *(volatile int *)out += B + 1; // race
    }
}

__device__ bool draws_last_ticket(int *counter) {
    __shared__ bool is_last;
    if (T == 0) {
        is_last = atomicAdd(counter, 1) == BLOCKS - 1;
    }
    __syncthreads();
    return is_last;
}
KERNEL(no_fence) {
    if (T == 0) {
        ((volatile int *)out)[B] = B + 1; // race
    }
    if (draws_last_ticket(flags) && T < BLOCKS) {
        atomicAdd(&out[COUNT], ((volatile int *)out)[T]); // race
    }
}
KERNEL(fence_for_one_block) {
    out[THREAD] = THREAD + 1; // race
    __threadfence_block();
    __syncthreads();
    if (draws_last_ticket(flags)) {
        flags[1 + T] = out[T]; // race
    }
}
KERNEL(fence_before_the_store) {
    __threadfence();
    out[THREAD] = THREAD + 1; // race
    __syncthreads();
    if (draws_last_ticket(flags)) {
        flags[1 + T] = out[T]; // race
    }
}
KERNEL(ticket_before_the_others_have_stored) {
    out[THREAD] = THREAD + 1; // race
    __threadfence();
    if (draws_last_ticket(flags)) {
        flags[1 + T] = T == 1 ? out[T] : 0; // race
    }
}
KERNEL(waits_for_another_flag) {
    if (T == 0 && B < 2) {
        out[B] = 7; // race
        __threadfence();
        atomicExch(&flags[B], 1);
    } else if (T == 0 && B == 2) {
        while (atomicAdd(&flags[1], 0) == 0) {
        }
        __threadfence();
        out[2] = out[0]; // race
    }
}
KERNEL(relaxed_flag) {
    cuda::atomic_ref<int, cuda::thread_scope_device> flag(*flags);
    if (THREAD == COUNT - 1) {
        *out = 7; // race
        flag.store(1, cuda::memory_order_relaxed);
    } else if (THREAD == 0) {
        while (!flag.load(cuda::memory_order_acquire)) {
        }
        out[1] = *out; // race
    }
}
KERNEL(lock_leaves_an_old_copy_in_l1) {
    if (T == 0) {
        while (atomicCAS(flags, 0, 1) != 0) {
        }
        *out += B + 1; // race
        __threadfence();
        atomicExch(flags, 0);
    }
}
KERNEL(two_locks_for_one_sum) {
    if (T == 0) {
        while (atomicCAS(&flags[B % 2], 0, 1) != 0) {
        }
        __threadfence();
        *out += B + 1; // race
        __threadfence();
        atomicExch(&flags[B % 2], 0);
    }
}
KERNEL(test_and_set_by_hand) {
    if (*flags == 0) { // race
        *flags = 1;    // race
        atomicAdd(out, 1);
    }
}
KERNEL(looks_and_then_exchanges) {
    if (THREAD + 1 > atomicAdd(out, 0)) { // race
        atomicExch(out, THREAD + 1);      // race
    }
}
KERNEL(looks_and_then_adds) {
    if (*out < 100) {      // race
        atomicAdd(out, 1); // race
    }
}

KERNEL(equal_sums_overwrite) {
    if (T == 0) {
        *out = in[2 * B] + in[2 * B + 1]; // race
    }
}
KERNEL(zeros_are_added) {
    if (T == 0) {
        *out += flags[B]; // race
    }
}
KERNEL(zeros_are_shifted) {
    const int next = out[THREAD + 1]; // race
    out[THREAD] = next;               // race
}
KERNEL(next_tile_is_the_same) {
    __shared__ int tile[THREADS];
    int sum = 0;
#pragma unroll 1
    for (int i = 0; i < gridDim.x; i++) {
        tile[T] = in[i * THREADS + T]; // race
        __syncthreads();
        sum += tile[THREADS - 1 - T]; // race
    }
    out[THREAD] = sum;
}

int main() {
    int ones[COUNT], *in, *out, *flags;
    for (int &one : ones) {
        one = 1;
    }
    cudaMalloc(&in, sizeof ones);
    cudaMalloc(&out, 2 * sizeof ones);
    cudaMalloc(&flags, sizeof ones);
    cudaMemcpy(in, ones, sizeof ones, cudaMemcpyHostToDevice);
    for (const auto kernel : {lanes_share_a_bin,
                              warps_without_a_barrier,
                              barrier_is_for_one_block,
                              later_block_overwrites,
                              byte_of_a_word,
                              through_a_loaded_pointer,
                              cleared_by_block_0,
                              read_before_all_have_added,
                              atomic_for_one_block,
                              volatile_is_not_atomic,
                              no_fence,
                              fence_for_one_block,
                              fence_before_the_store,
                              ticket_before_the_others_have_stored,
                              waits_for_another_flag,
                              relaxed_flag,
                              lock_leaves_an_old_copy_in_l1,
                              two_locks_for_one_sum,
                              test_and_set_by_hand,
                              looks_and_then_exchanges,
                              looks_and_then_adds,
                              equal_sums_overwrite,
                              zeros_are_added,
                              zeros_are_shifted,
                              next_tile_is_the_same}) {
        cudaMemset(out, 0, 2 * sizeof ones);
        cudaMemset(flags, 0, sizeof ones);
        kernel<<<BLOCKS, THREADS>>>(in, out, flags);
    }
    return cudaDeviceSynchronize();
}
