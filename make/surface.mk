.PHONY: surface

surface: ## List the Table API's methods again with javap, once `make record` has fetched each release's jars
	go run ./conformance/cmd/javap $(foreach v,1.11.1 1.20.1 2.2.0,$(basename $(v))="$$(cat conformance/recorder/target/$(v)/classpath)") \
		> core/internal/flinkapi/surface/methods.new
	mv core/internal/flinkapi/surface/methods.new core/internal/flinkapi/surface/methods.txt
