.PHONY: options

OPTION_LIST = core/internal/session/option/options.txt

options: ## List the options of a session again from Flink's jars, once `make record` has fetched them
	for v in 1.11.1 1.20.1 2.2.0 2.3.0; do \
		java -cp "$$(cat conformance/recorder/target/$$v/classpath)" conformance/recorder/src/lists/SessionOptions.java $${v%.*} || exit; \
	done > $(OPTION_LIST).new
	awk '{ release = $$1; sub(/^[^\t]*\t/, ""); having[$$0] = having[$$0] " " release } \
		END { for (line in having) print line "\t" substr(having[line], 2) }' $(OPTION_LIST).new | LC_ALL=C sort > $(OPTION_LIST)
	rm $(OPTION_LIST).new
