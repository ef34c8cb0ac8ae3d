EXTRA_DIST += tests/install/check.sh tests/install/check-bundle.sh

installcheck-local:
	$(srcdir)/tests/install/check.sh '$(prefix)'
