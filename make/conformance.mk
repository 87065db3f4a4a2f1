.PHONY: compare plans record differ

compare: ## Print where tableplay disagrees with Flink's records [TOPICS=seed]
	go run ./conformance/cmd/compare $(TOPICS)

plans: ## Print where plans differ from Flink's, or record Flink's [TOPICS=sql FLINK=2.2.0]
	go run ./conformance/cmd/plans $(if $(TOPICS),-record $(or $(FLINK),2.2.0) $(TOPICS))

record: ## Record programs on real Flink: CASES=FILE.txtar [FLINK=2.3,2.2,1.20,1.11] [RUN=REGEX]
	go run ./conformance/cmd/record -flink '$(or $(FLINK),2.3$(comma)2.2$(comma)1.20)' -run '$(RUN)' $(CASES)

differ: ## Run random programs on Flink and tableplay, and shrink disagreements [SEED=1 COUNT=200 FLINK=2.2]
	go run ./conformance/cmd/differ -seed $(or $(SEED),1) -count $(or $(COUNT),200) -flink $(or $(FLINK),2.2) $(if $(SCRIPTS),-scripts) $(if $(BATCH),-batch)

comma := ,
