#include <stdlib.h>

#include "base/macros.h"
#include "server/net/hosts.h"
#include "support/test.h"

enum trust { STRANGER, UNTRUSTED_CLIENT, TRUSTED };

static enum trust trust_of(const struct hosts *hosts, const char *address)
{
    struct hosts parsed = {0};
    assert_true(hosts_add_address(&parsed, address));
    struct client client = client_at(parsed.addresses[0]);
    if (!hosts_admit(hosts, &client))
        return STRANGER;
    return client.is_guest ? UNTRUSTED_CLIENT : TRUSTED;
}

TEST(by_default_only_this_machine_is_admitted)
{
    const struct hosts hosts = {0};
    assert_int_equal(trust_of(&hosts, "127.0.0.1"), TRUSTED);
    assert_int_equal(trust_of(&hosts, "127.200.0.9"), TRUSTED);
    assert_int_equal(trust_of(&hosts, "::1"), TRUSTED);
    assert_int_equal(trust_of(&hosts, "192.0.2.1"), STRANGER);
    assert_int_equal(trust_of(&hosts, "::127.0.0.1"), STRANGER);
}

TEST(a_network_holds_exactly_its_addresses)
{
    static const struct {
        const char *network, *inside, *outside;
    } cases[] = {
        {"192.0.2.8/29", "192.0.2.8", "192.0.2.7"},
        {"192.0.2.8/29", "192.0.2.15", "192.0.2.16"},
        {"192.0.2.77/24", "192.0.2.1", "192.0.3.77"},
        {"192.0.2.9", "192.0.2.9", "192.0.2.8"},
        {"192.0.2.9/32", "::ffff:192.0.2.9", "::192.0.2.9"},
        {"0.0.0.0/0", "203.0.113.255", "2001:db8::1"},
        {"::/0", "2001:db8::1", "192.0.2.1"},
        {"2001:db8::/33", "2001:db8:7fff::1", "2001:db8:8000::"},
        {"2001:db8::5", "2001:db8::5", "2001:db8::4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct hosts allowing = {0}, trusting = {0};
        assert_true(hosts_add_network(&allowing.allowed, cases[i].network));
        assert_true(hosts_add_network(&trusting.trusted, cases[i].network));
        assert_int_equal(trust_of(&allowing, cases[i].inside), UNTRUSTED_CLIENT);
        assert_int_equal(trust_of(&trusting, cases[i].inside), TRUSTED);
        assert_int_equal(trust_of(&allowing, cases[i].outside), STRANGER);
        assert_int_equal(trust_of(&trusting, cases[i].outside), STRANGER);
    }
}

TEST(a_mistyped_network_is_refused)
{
    static const char *const texts[] = {
        "",          "/8",           "192.0.2",   "192.0.2/24",     "192.0.2.256",   "192.0.2.0/",
        "::/129",    "192.0.2.0/33", "192.0.2.*", "192.0.2.0/-1",   "192.0.2.0/24 ", "::/1280",
        "localhost", "192.0.02.1",   "[::1]",     "fe80::%eth0/64", "192.0.2.1:80"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct networks networks = {0};
        if (hosts_add_network(&networks, texts[i]))
            fail_msg("\"%s\" was taken", texts[i]);
    }
    struct networks networks = {0};
    for (int i = 0; i <= MAX_NETWORKS; i++)
        assert_int_equal(hosts_add_network(&networks, "192.0.2.0/24"), i < MAX_NETWORKS);
}

TEST(no_address_is_bound_twice)
{
    static const char *const given[] = {"127.0.0.1", "::1", "0.0.0.0", "0:0::1", "192.0.2.1"};
    struct hosts hosts = {0};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        assert_true(hosts_add_address(&hosts, given[i]));
    struct binding bindings[MAX_ADDRESSES];
    assert_int_equal(hosts_to_bind(&hosts, 9, bindings), 2);
    assert_string_equal(bindings[0].host, "::1");
    assert_string_equal(bindings[1].host, "0.0.0.0");
    assert_false(bindings[0].is_optional);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_only_this_machine_is_admitted),
        cmocka_unit_test(a_network_holds_exactly_its_addresses),
        cmocka_unit_test(a_mistyped_network_is_refused),
        cmocka_unit_test(no_address_is_bound_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
