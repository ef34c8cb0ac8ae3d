EXTRA_DIST += tests/install/check.sh

installcheck-local:
	$(srcdir)/tests/install/check.sh '$(prefix)'
