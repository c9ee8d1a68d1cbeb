// The meanings of isa/rows/valu_compare.def.
#include "sim/alu/float_math.h"
#include "sim/alu/valu.h"

#define ROWS "isa/rows/valu_compare.def"
#define TABLE valu_compare_table
#include "sim/alu/valu_table.inc"
