// Writing a tree of small files. After a failure, the calls do nothing.
#pragma once

#include "base/arena.h"

typedef struct {
    Arena arena;
    const char *root;
    bool ok;
    Error *err;
} Tree;

void tree_add_folder(Tree *tree, const char *folder);
void tree_add_file(Tree *tree, const char *folder, const char *name, const char *format, ...) PRINTF_LIKE(4);
void tree_add_link(Tree *tree, const char *folder, const char *name, const char *target);
