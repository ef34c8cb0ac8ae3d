/* Tests a machine that lacks libwebsockets, whose stub in a bundle makes no context. */
#include <libwebsockets.h>

#include "server/server.h"
#include "support/logged.h"
#include "support/test.h"

struct lws_context *lws_create_context(const struct lws_context_creation_info *info)
{
    (void)info;
    return NULL;
}

TEST(http_is_left_out_unless_it_was_asked_for)
{
    for (int is_optional = 0; is_optional <= 1; is_optional++) {
        struct server server = {0};
        struct hosts hosts = {0};
        assert_true(server_open(&server, &hosts));
        logged_begin();
        bool goes_on = server_listen(&server, OVER_HTTP,
                                     &(struct transport_options){.is_optional = is_optional});
        assert_contains(logged_end(), is_optional ? "warning: there is no console" : "error: ");
        assert_int_equal(goes_on, is_optional);
        assert_true(!goes_on || !server.transports[OVER_HTTP]);
        server_stop_listening(&server);
        server_close(&server);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(http_is_left_out_unless_it_was_asked_for)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
