DOCS_TEST_RIG = tests/docs/pages.c tests/docs/pages.h $(PROGRAM_TEST_RIG)

check_PROGRAMS += tests/docs/test_command_page
tests_docs_test_command_page_SOURCES = tests/docs/test_command_page.c $(DOCS_TEST_RIG)
tests_docs_test_command_page_LDADD = $(HARNESS_LIBS)
EXTRA_tests_docs_test_command_page_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/docs/test_protocol_page
tests_docs_test_protocol_page_SOURCES = tests/docs/test_protocol_page.c $(DOCS_TEST_RIG)
tests_docs_test_protocol_page_LDADD = $(HARNESS_LIBS)
EXTRA_tests_docs_test_protocol_page_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/docs/test_projects
tests_docs_test_projects_SOURCES = tests/docs/test_projects.c $(DOCS_TEST_RIG)
tests_docs_test_projects_LDADD = $(HARNESS_LIBS)
EXTRA_tests_docs_test_projects_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/docs/test_schema
tests_docs_test_schema_SOURCES = tests/docs/test_schema.c $(DOCS_TEST_RIG)
tests_docs_test_schema_LDADD = $(HARNESS_LIBS)
EXTRA_tests_docs_test_schema_DEPENDENCIES = $(PROGRAM_TEST_NEEDS) foley.schema.json
EXTRA_DIST += tests/docs/check_schema.py tests/docs/forms.yaml

check_PROGRAMS += tests/docs/test_recipes
tests_docs_test_recipes_SOURCES = tests/docs/test_recipes.c $(DOCS_TEST_RIG)
tests_docs_test_recipes_LDADD = $(HARNESS_LIBS)
EXTRA_tests_docs_test_recipes_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/docs/test_dialogue
tests_docs_test_dialogue_SOURCES = tests/docs/test_dialogue.c $(DOCS_TEST_RIG)
tests_docs_test_dialogue_LDADD = $(HARNESS_LIBS)
EXTRA_tests_docs_test_dialogue_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/docs/test_music
tests_docs_test_music_SOURCES = tests/docs/test_music.c $(DOCS_TEST_RIG)
tests_docs_test_music_LDADD = $(HARNESS_LIBS)
EXTRA_tests_docs_test_music_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/docs/test_guides
tests_docs_test_guides_SOURCES = tests/docs/test_guides.c $(DOCS_TEST_RIG)
tests_docs_test_guides_LDADD = $(HARNESS_LIBS)
EXTRA_tests_docs_test_guides_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/docs/test_clients
tests_docs_test_clients_SOURCES = tests/docs/test_clients.c $(DOCS_TEST_RIG)
tests_docs_test_clients_LDADD = $(HARNESS_LIBS)
EXTRA_tests_docs_test_clients_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/docs/test_shipping
tests_docs_test_shipping_SOURCES = tests/docs/test_shipping.c $(DOCS_TEST_RIG)
tests_docs_test_shipping_LDADD = $(HARNESS_LIBS)
EXTRA_tests_docs_test_shipping_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)

check_PROGRAMS += tests/docs/test_tutorial
tests_docs_test_tutorial_SOURCES = tests/docs/test_tutorial.c $(DOCS_TEST_RIG)
tests_docs_test_tutorial_LDADD = $(HARNESS_LIBS)
EXTRA_tests_docs_test_tutorial_DEPENDENCIES = $(PROGRAM_TEST_NEEDS)
EXTRA_DIST += tests/docs/record_game.py
