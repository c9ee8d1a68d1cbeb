// MARK ends up as a literal in the machine code.
kernel void mark(global uint *out) {
    *out = MARK;
}
