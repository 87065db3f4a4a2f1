.PHONY: prove
prove: ## Take every offered fix, migrated programs and exported projects through real Flink, also on a cluster (needs Maven, pip and JDKs 17 and 8)
	go run ./conformance/cmd/prove

.PHONY: traces
traces: ## Record a real stack trace for each error of the catalogue that has none (needs Maven and JDKs 17 and 8)
	go run ./conformance/cmd/traces
