#!/bin/bash
# -include reads a header before the source, where the language's built-ins are already known.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture mark.cl
printf '#define MARK 0x5eed1234\nuint lane(void) { return get_local_id(0); }\n' >cl.h
hsacc_quiet -mcpu=gfx906 -include cl.h mark.cl
expect_constant mark.hsaco 5eed1234

echo '__device__ unsigned mark() { return threadIdx.x ^ 0x5eed1234; }' >hip.h
echo '__global__ void k(unsigned *out) { *out = mark(); }' >k.hip
hsacc_quiet -mcpu=gfx906 -include hip.h k.hip
expect_constant k.hsaco 5eed1234

hsacc_fails -mcpu=gfx906 -include missing.h mark.cl
expect_stderr 'missing\.h'
