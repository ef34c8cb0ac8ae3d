#include "fuzz/short_run.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/macros.h"
#include "base/text.h"

enum { MOST_BYTES = 8192, MOST_CHANGES = 6, MOST_SECONDS = 60 };

static struct pieces {
    struct piece {
        char *bytes;
        size_t size;
    } all[4096];
    uint32_t count;
} seeds, words;

static void add_piece(struct pieces *pieces, const void *bytes, size_t size)
{
    char *copy = calloc(size + 1, 1);
    if (!copy || pieces->count == COUNT_OF(pieces->all))
        abort();
    pieces->all[pieces->count++] = (struct piece){memcpy(copy, bytes, size), size};
}

void short_run_add_seed(const void *bytes, size_t size)
{
    add_piece(&seeds, bytes, MIN(size, MOST_BYTES));
}

void short_run_add_word(const char *word, size_t length)
{
    add_piece(&words, word, length);
}

/* Changes a byte, cuts some out, or puts in a word of the dictionary. */
static void damage(struct mutant *mutant)
{
    uint32_t choice = random_below(&mutant->random, 3);
    size_t at = random_below(&mutant->random, (uint32_t)mutant->size + 1);
    size_t length = 1 + random_below(&mutant->random, 8);
    if (choice == 0 && at < mutant->size)
        mutant->bytes[at] = (char)random_bits(&mutant->random);
    else if (choice == 1)
        mutant_replace(mutant, at, MIN(length, mutant->size - at), "");
    else
        mutant_replace(mutant, at, 0, words.all[random_below(&mutant->random, words.count)].bytes);
}

void short_run(const struct fuzz_target *target, unsigned long count)
{
    static char bytes[MOST_BYTES];
    int file = open("input", O_WRONLY | O_CREAT, 0666);
    uint64_t hash = 0;
    for (unsigned long i = 0; i < count; i++) {
        const struct piece *seed = &seeds.all[i % seeds.count];
        struct mutant mutant = {
            memcpy(bytes, seed->bytes, seed->size), seed->size, MOST_BYTES, {i}};
        alarm(MOST_SECONDS);
        uint32_t changes = i < seeds.count ? 0 : 1 + random_below(&mutant.random, MOST_CHANGES);
        while (changes-- > 0)
            (target->mutate && random_below(&mutant.random, 3) ? target->mutate : damage)(&mutant);
        assert_int_equal(pwrite(file, bytes, mutant.size, 0), mutant.size);
        assert_int_equal(ftruncate(file, (off_t)mutant.size), 0);
        hash = scramble(hash + text_hash(bytes, mutant.size));
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, mutant.size);
    }
    close(file);
    printf("DONE %lu inputs, whose hash is %016" PRIx64 "\n", count, hash);
}
