// Finding the files that hold tests.
#pragma once

#include "base/strlist.h"

// Appends a file, or the test files at any depth of a folder, in the order of their names. A file that
// holds no tests, and a folder with no such file, are errors.
bool find_tests(StrList *paths, const char *file_or_folder, Error *err);
// Appends the file if it holds tests.
bool find_tests_in_file(StrList *paths, const char *path, Error *err);
