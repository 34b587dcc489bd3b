# shellcheck shell=bash
# The programs that are partly generated are written into the current folder. Each has many files in
# one, since nvcc takes seconds to start on each.

# A program has one recording, of its own name, unless this names several. Each exercise has its own,
# so that one can be made again without the others.
declare -A recordings=()

# write_exercises FOLDER: FOLDER.cu runs every exercise.cu in labs/ or solutions/, or only the one whose
# number is its argument. It needs checker_*.c.
write_exercises() {
    local file lab checker kernel calls=()
    echo "#include \"$SOURCE/tests/ptx/programs/exercise.cuh\"" >"$1.cu"
    for file in "$SOURCE/$1"/[0-4]*/exercise.cu; do
        lab=$(basename "$(dirname "$file")")
        checker=$SOURCE/labs/$lab/checker.c
        printf '#define checker checker_%s\n#include "%s"\n' "$lab" "$checker" >"checker_$lab.c"
        [[ $1/$lab != labs/10_* ]] || continue # The point of that starter is that it cannot launch.
        kernel=$(sed -n 's/.*\.kernel = "\(.*\)".*/\1/p' "$checker")
        cat <<END >>"$1.cu"
extern "C" const Checker checker_$lab;
namespace lab$lab {
#include "$file"
static void run() {
    run_exercise(checker_$lab, (const void *)$kernel, dim3(BLOCK_X, BLOCK_Y), dim3(TILE_X, TILE_Y),
                 BLOCKS_PER_SM, DYNAMIC_SHARED_BYTES);
}
}
END
        recordings[$1]+=" $1_${lab%%_*}"
        calls+=("if (count == 1 || atoi(words[1]) == $((10#${lab%%_*}))) lab$lab::run();")
    done
    echo "int main(int count, char **words) { ${calls[*]} }" >>"$1.cu"
}

# each_program COMMAND...: runs COMMAND NAME FILES... -- FLAGS... for every program here.
each_program() {
    local here=$SOURCE/tests/ptx/programs flags=(-I "$SOURCE/common" -I "$SOURCE") name
    printf '#include "%s"\n' "$SOURCE"/kernels/convolution/*.cu >convolution.cu
    "$@" kernels "$here/kernels.cu" convolution.cu -- "${flags[@]}" -I "$SOURCE/common/model/include"
    for name in arithmetic intrinsics accesses idioms language textures refusals waits merging requests matrices mbarriers; do
        "$@" $name "$here/$name.cu" -- "${flags[@]}"
    done
    for name in labs solutions; do
        write_exercises $name
        "$@" $name $name.cu checker_*.c -- "${flags[@]}"
    done
}
