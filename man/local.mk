dist_man_MANS = man/foleyctl.1 man/foley.yaml.5
