#include "unit.h"

#include "base/hash.h"

TEST(digests_match_the_published_vectors) {
    assert_string_equal(hash_bytes((Bytes){0}).hex,
                        "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    assert_string_equal(hash_bytes(bytes_of_text("abc")).hex,
                        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    assert_string_equal(
        hash_bytes(bytes_of_text("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq")).hex,
        "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
}

static Digest hash_words(const char *label, const char *words) {
    StrList list = {0};
    strlist_split(&list, words, " ");
    Hasher hasher = hasher_start();
    hasher_add_list(&hasher, label, &list);
    strlist_free(&list);
    return hasher_finish(&hasher);
}

TEST(labels_order_and_boundaries_count) {
    Digest digest = hash_words("flags", "ab c");
    assert_string_equal(digest.hex, hash_words("flags", "ab c").hex);
    assert_string_not_equal(digest.hex, hash_words("flags", "a bc").hex);
    assert_string_not_equal(digest.hex, hash_words("flags", "c ab").hex);
    assert_string_not_equal(digest.hex, hash_words("files", "ab c").hex);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digests_match_the_published_vectors),
        cmocka_unit_test(labels_order_and_boundaries_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
