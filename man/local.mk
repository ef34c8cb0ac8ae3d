dist_man_MANS = man/foleyd.1 man/foleyctl.1 man/foley.yaml.5 man/foleyd-osc.7
