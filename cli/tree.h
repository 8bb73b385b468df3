/* A scene's nodes as an indented tree, for people. */
#ifndef CLI_TREE_H
#define CLI_TREE_H

#include <trefoil/scene.h>

/* Unless `whole`, long lists of children and deep branches are cut short, and say so. */
void print_tree(const trf_context *ctx, trf_node root, bool whole);

#endif
