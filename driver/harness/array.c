#include "harness/array.h"
