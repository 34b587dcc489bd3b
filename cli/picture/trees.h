// The pictures of a block's reduction or scan. A block that they cannot draw ends the program.
#ifndef WARPLAB_CLI_PICTURE_TREES_H
#define WARPLAB_CLI_PICTURE_TREES_H

#include "base/arguments.h"
#include "results/canvas.h"
#include "warplab/trees.h"

Option tree_shape_option(WlTree *tree);

// Some small numbers, and what each level makes of them.
Canvas tree_picture(WlTree tree, int32_t threads);

// Which threads add at each level, and how many warps and wavefronts that takes.
Canvas tree_warps_picture(WlTree tree, int32_t threads);

#endif
