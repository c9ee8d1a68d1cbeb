uint helper(uint x) {
    return (x + get_local_id(0)) ^ 0x5eed1234;
}
