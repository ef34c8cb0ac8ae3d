# The guides keep their folder when they are installed, so that the README's links to them hold.
nobase_dist_doc_DATA = LICENSE NEWS.md README.md \
	docs/acoustics.md \
	docs/architecture.md \
	docs/console.png \
	docs/dialogue.md \
	docs/large-projects.md \
	docs/live-mixing.md \
	docs/music.md \
	docs/pickup-and-tail.svg \
	docs/performance.md \
	docs/plugins.md \
	docs/recipes.md \
	docs/reliability.md \
	docs/service.md \
	docs/shipping.md \
	docs/tutorial.md
