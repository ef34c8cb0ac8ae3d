#include <lo/lo.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/random.h"
#include "osc/packet.h"
#include "osc/script.h"
#include "osc/wire.h"
#include "support/test.h"

struct bytes {
    const char *data;
    size_t size;
};

#define BYTES(literal) ((struct bytes){literal, sizeof(literal) - 1})
#define MUTE BYTES("/mute\0\0\0,i\0\0\0\0\0\1")

struct bundle {
    char data[2048];
    size_t size;
};

static struct bundle bundle_at(uint64_t time)
{
    struct bundle bundle = {"#bundle", 16};
    wire_put(bundle.data + 8, 8, time);
    return bundle;
}

static struct bytes bytes_of(const struct bundle *bundle)
{
    return (struct bytes){bundle->data, bundle->size};
}

static void add(struct bundle *bundle, struct bytes element)
{
    wire_put(bundle->data + bundle->size, 4, element.size);
    memcpy(bundle->data + bundle->size + 4, element.data, element.size);
    bundle->size += 4 + element.size;
}

static struct {
    char *lines; /* Each visit adds a line with its time and its message. */
    size_t size;
    char address[16];
    const char *explanation;
} received;

static void print_visit(void *file, const struct osc_message *message, uint64_t time,
                        const void *bytes, size_t size)
{
    (void)bytes, (void)size;
    fprintf(file, "%llu ", (unsigned long long)time);
    script_print(file, message);
}

/* The copy is misaligned and has nothing after it, so that sanitizers see any liberty taken. */
static enum osc_verdict receive(struct bytes packet)
{
    char *copy = malloc(packet.size + 1);
    memcpy(copy + 1, packet.data, packet.size);
    free(received.lines);
    FILE *file = open_memstream(&received.lines, &received.size);
    struct osc_fault fault = osc_read(copy + 1, packet.size, print_visit, file);
    fclose(file);
    snprintf(received.address, sizeof received.address, "%s", fault.address);
    received.explanation = fault.explanation;
    assert_memory_equal(copy + 1, packet.data, packet.size);
    free(copy);
    if (fault.verdict != OSC_SOUND)
        assert_string_equal(received.lines, "");
    return fault.verdict;
}

static void expect_lines(struct bytes packet, const char *lines)
{
    assert_int_equal(receive(packet), OSC_SOUND);
    assert_string_equal(received.lines, lines);
}

static void expect_malformed(struct bytes packet, const char *cause)
{
    assert_int_equal(receive(packet), OSC_MALFORMED);
    assert_contains(received.explanation, cause);
}

TEST(every_type_that_clients_send_is_read)
{
    expect_lines(BYTES("/a\0\0,ifTF\0\0\0\xFF\xFF\xFF\xF9\x3F\xC0\0\0"), "1 /a -7 1.5 1 0\n");
    expect_lines(BYTES("/a\0\0,sSc\0\0\0\0wood\0\0\0\0\0\0\0\0\0\0\0x"),
                 "1 /a \"wood\" \"\" \"x\"\n");
    expect_lines(BYTES("/a\0\0,I\0\0"), "1 /a \"bang\"\n");
    expect_lines(BYTES("/a\0\0,Nbtmi\0\0\0\0\0\1x\0\0\0timetag.midi\0\0\0\5"),
                 "1 /a \"?\" \"?\" \"?\" \"?\" 5\n");
}

TEST(wide_numbers_are_exact_wherever_they_lie)
{
    expect_lines(BYTES("/a\0\0,ihd\0\0\0\0\0\0\0\1\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFE"
                       "\xC0\x04\0\0\0\0\0\0"),
                 "1 /a 1 9223372036854775806 -2.5\n");
}

TEST(a_message_without_type_tags_has_no_arguments)
{
    expect_lines(BYTES("/stop\0\0\0"), "1 /stop\n");
    expect_lines(BYTES("/stop\0\0\0,\0\0\0"), "1 /stop\n");
}

TEST(a_malformed_message_is_explained)
{
    expect_malformed(BYTES(""), "empty");
    expect_malformed(BYTES("/stop\n"), "not OSC");
    expect_malformed(BYTES("stop\0\0\0\0,\0\0\0"), "begin with /");
    expect_malformed(BYTES("\0\0\0\0,\0\0\0"), "begin with /");
    expect_malformed(BYTES("/stop\0"), "padded");
    expect_malformed(BYTES("/a\0x,\0\0\0"), "padded");
    expect_malformed(BYTES("/a\0\0\0\0\0\1"), "comma");
    expect_malformed(BYTES("/a\0\0,i\0\0"), "ends before");
    expect_malformed(BYTES("/a\0\0,s\0\0abcd"), "ends before");
    expect_malformed(BYTES("/a\0\0,b\0\0"), "ends before");
    expect_malformed(BYTES("/a\0\0,b\0\0\xFF\xFF\xFF\xFC"), "ends before");
    expect_malformed(BYTES("/a\0\0,T\0\0\0\0\0\1"), "more than");
    expect_malformed(BYTES("/a\0\0,[i]\0\0\0\0\0\0\0\1"), "arrays");
    expect_malformed(BYTES("/a\0\0,r\0\0rgba"), "colours");
    expect_malformed(BYTES("/a\0\0,?\0\0"), "unknown");
    assert_string_equal(received.address, "/a");
}

TEST(a_message_takes_the_latest_tag_round_it)
{
    struct bundle outer = bundle_at(0), later = bundle_at(500), earlier = bundle_at(1);
    add(&earlier, BYTES("/c\0\0"));
    add(&later, BYTES("/b\0\0"));
    add(&later, bytes_of(&earlier));
    add(&outer, BYTES("/a\0\0"));
    add(&outer, bytes_of(&later));
    add(&outer, BYTES("#bundle\0\0\0\0\0\0\0\0\7"));
    add(&outer, BYTES("/d\0\0"));
    expect_lines(bytes_of(&outer), "1 /a\n500 /b\n500 /c\n1 /d\n");
}

TEST(no_part_of_a_malformed_bundle_is_visited)
{
    struct bundle inner = bundle_at(1), outer = bundle_at(1), whole = bundle_at(1);
    add(&inner, BYTES("/late\0\0\0,i\0\0"));
    add(&outer, MUTE);
    add(&outer, bytes_of(&inner));
    expect_malformed(bytes_of(&outer), "ends before");
    assert_string_equal(received.address, "/late");

    add(&whole, MUTE);
    add(&whole, MUTE);
    for (size_t size = 0; size <= whole.size; size++) {
        bool between_elements = size >= 16 && (size - 16) % 20 == 0;
        assert_int_equal(receive((struct bytes){whole.data, size}),
                         between_elements ? OSC_SOUND : OSC_MALFORMED);
    }
    add(&whole, BYTES(""));
    expect_malformed(bytes_of(&whole), "empty");
}

TEST(sixteen_bundles_may_nest_and_no_more)
{
    struct bundle bundle = bundle_at(1);
    add(&bundle, MUTE);
    for (int depth = 1; depth < 40; depth++) {
        assert_int_equal(receive(bytes_of(&bundle)), depth <= 16 ? OSC_SOUND : OSC_PAST_LIMIT);
        struct bundle outer = bundle_at(1);
        add(&outer, bytes_of(&bundle));
        bundle = outer;
    }
}

TEST(an_address_may_have_1024_bytes_and_no_more)
{
    char message[1028] = "";
    memset(message, '/', 1024);
    assert_int_equal(receive((struct bytes){message, sizeof message}), OSC_SOUND);
    message[1024] = 'a';
    assert_int_equal(receive((struct bytes){message, sizeof message}), OSC_PAST_LIMIT);
}

static void add_up(void *context, const struct osc_message *message, uint64_t time,
                   const void *bytes, size_t size)
{
    (void)time, (void)bytes, (void)size;
    for (uint32_t i = 0; i < message->count; i++)
        *(double *)context += message->arguments[i].number;
}

TEST(any_number_of_arguments_is_read)
{
    static struct osc_argument arguments[5000];
    static char packet[5 * COUNT_OF(arguments) + 16];
    for (uint32_t i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = osc_float(i + 1);
    const uint32_t counts[] = {1, 32, 33, 192, COUNT_OF(arguments)};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        struct osc_message message = {"/a", arguments, counts[i]};
        double sum = 0;
        osc_read(packet, osc_encode(&message, packet, sizeof packet), add_up, &sum);
        assert_near(sum, counts[i] * (counts[i] + 1.0) / 2, 0);
    }
}

TEST(a_blob_may_fill_a_large_packet)
{
    static char packet[200012] = "/a\0\0,b";
    wire_put(packet + 8, 4, sizeof packet - 12);
    expect_lines((struct bytes){packet, sizeof packet}, "1 /a \"?\"\n");
}

static void read_again(void *file, const struct osc_message *message, uint64_t time,
                       const void *bytes, size_t size)
{
    osc_read(bytes, size, print_visit, file);
    print_visit(file, message, time, bytes, size);
}

TEST(the_bytes_of_a_message_are_a_packet_that_a_visitor_may_read)
{
    struct bundle bundle = bundle_at(9);
    add(&bundle, MUTE);
    char lines[64] = "";
    FILE *file = fmemopen(lines, sizeof lines, "w");
    osc_read(bundle.data, bundle.size, read_again, file);
    fclose(file);
    assert_string_equal(lines, "1 /mute 1\n9 /mute 1\n");
}

static void compare_with_liblo(void *context, const struct osc_message *message, uint64_t time,
                               const void *bytes, size_t size)
{
    (void)context, (void)time;
    lo_message decoded = lo_message_deserialise((void *)bytes, size, NULL);
    assert_non_null(decoded);
    assert_int_equal(message->count, lo_message_get_argc(decoded));
    for (uint32_t i = 0; i < message->count; i++) {
        const struct osc_argument *ours = &message->arguments[i];
        const void *theirs = lo_message_get_argv(decoded)[i];
        char tag = lo_message_get_types(decoded)[i];
        lo_arg value = {0}; /* liblo's own values may be misaligned. */
        if (strchr("ifchd", tag))
            memcpy(&value, theirs, strchr("hd", tag) ? 8 : 4);
        double real = tag == 'f' ? value.f : value.d;
        if (tag == 'i' || tag == 'h')
            assert_true(osc_whole(ours) == (tag == 'i' ? value.i : value.h));
        else if (tag == 'f' || tag == 'd')
            assert_memory_equal(&ours->number, &real, sizeof real);
        else if (tag == 's' || tag == 'S')
            assert_string_equal(ours->text, theirs);
        else if (tag == 'c')
            assert_string_equal(ours->text, ((char[]){(char)value.i, '\0'}));
    }
    lo_message_free(decoded);
}

TEST(a_damaged_message_that_is_accepted_reads_as_it_does_in_liblo)
{
    const struct bytes intact = BYTES("/ab\0,sbihTfb\0\0\0\0ab\0\0\0\0\0\2xy\0\0\0\0\0\4"
                                      "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0");
    const char likely[] = "\0\0\0\1\3\4\x08,sSbihdfTNItcm\xFF";
    struct random random = {1};
    int passed = 0;
    for (int round = 0; round < 50000; round++) {
        char damaged[64] = "";
        memcpy(damaged, intact.data, intact.size);
        for (uint32_t edits = random_below(&random, 4); edits > 0; edits--)
            damaged[1 + random_below(&random, 50)] = likely[random_below(&random, sizeof likely)];
        size_t size = intact.size - (round % 4 ? 0 : random_below(&random, 32));
        if (receive((struct bytes){damaged, size}) != OSC_SOUND) {
            assert_null(strstr(received.explanation, "memory"));
            continue;
        }
        osc_read(damaged, size, compare_with_liblo, NULL);
        passed++;
    }
    assert_in_range(passed, 5000, 45000);
}

TEST(encoding_gives_the_size_and_writes_only_what_fits)
{
    const struct osc_argument arguments[] = {osc_int(-7), osc_float(1.5), osc_text("wood")};
    const struct osc_message message = {"/a", arguments, 3};
    const struct bytes wanted = BYTES("/a\0\0,ifs\0\0\0\0\xFF\xFF\xFF\xF9\x3F\xC0\0\0wood\0\0\0\0");
    char bytes[64] = "";
    assert_int_equal(osc_encode(&message, bytes, wanted.size - 1), wanted.size);
    assert_int_equal(bytes[0], 0);
    memset(bytes, 'x', sizeof bytes);
    assert_int_equal(osc_encode(&message, bytes, wanted.size), wanted.size);
    assert_memory_equal(bytes, wanted.data, wanted.size);
    assert_int_equal(bytes[wanted.size], 'x');
}

TEST(a_request_has_the_bytes_that_liblo_gives_it)
{
    const char *const addresses[] = {"/", "/a", "/ab", "/abc"};
    const struct osc_argument choices[] = {osc_int(-7),     osc_int(2.5),     osc_int64(INT32_MIN),
                                           osc_float(0.1),  osc_float(1e300), osc_text(""),
                                           osc_text("abc"), osc_text("abcd"), {.type = OSC_OTHER}};
    struct random random = {1};
    for (int i = 0; i < 1000; i++) {
        struct osc_argument arguments[9];
        struct osc_message message = {addresses[i % COUNT_OF(addresses)], arguments,
                                      random_below(&random, COUNT_OF(arguments))};
        for (uint32_t at = 0; at < message.count; at++)
            arguments[at] = choices[random_below(&random, COUNT_OF(choices))];
        char ours[128], theirs[128];
        size_t size = osc_encode(&message, theirs, sizeof theirs);
        memset(ours, 'x', sizeof ours);
        assert_int_equal(osc_encode_request(&message, ours, size - 1), size);
        assert_int_equal(ours[0], 'x');
        assert_int_equal(osc_encode_request(&message, ours, size), size);
        assert_memory_equal(ours, theirs, size);
    }
}

TEST(numbers_past_32_bits_neither_wrap_nor_become_infinite)
{
    const struct osc_argument arguments[] = {osc_int(INT32_MIN), osc_int(0x1p32), osc_float(1e60)};
    const struct osc_message message = {"/a", arguments, 3};
    char bytes[64];
    expect_lines((struct bytes){bytes, osc_encode(&message, bytes, sizeof bytes)},
                 "1 /a -2147483648 4294967300.0 3.4028235e+38\n");
    expect_lines((struct bytes){bytes, osc_encode_request(&message, bytes, sizeof bytes)},
                 "1 /a -2147483648 4294967296 3.4028235e+38\n");

    const struct osc_argument huge = osc_int(1e30), lost = osc_int(NAN);
    assert_true(osc_whole(&huge) == INT64_MAX && osc_whole(&lost) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_that_clients_send_is_read),
        cmocka_unit_test(wide_numbers_are_exact_wherever_they_lie),
        cmocka_unit_test(a_message_without_type_tags_has_no_arguments),
        cmocka_unit_test(a_malformed_message_is_explained),
        cmocka_unit_test(a_message_takes_the_latest_tag_round_it),
        cmocka_unit_test(no_part_of_a_malformed_bundle_is_visited),
        cmocka_unit_test(sixteen_bundles_may_nest_and_no_more),
        cmocka_unit_test(an_address_may_have_1024_bytes_and_no_more),
        cmocka_unit_test(any_number_of_arguments_is_read),
        cmocka_unit_test(a_blob_may_fill_a_large_packet),
        cmocka_unit_test(the_bytes_of_a_message_are_a_packet_that_a_visitor_may_read),
        cmocka_unit_test(a_damaged_message_that_is_accepted_reads_as_it_does_in_liblo),
        cmocka_unit_test(encoding_gives_the_size_and_writes_only_what_fits),
        cmocka_unit_test(a_request_has_the_bytes_that_liblo_gives_it),
        cmocka_unit_test(numbers_past_32_bits_neither_wrap_nor_become_infinite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
