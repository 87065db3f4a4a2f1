.PHONY: bench lint-bench

bench/node_modules: bench/package-lock.json
	cd bench && npm ci
	touch $@

bench: build bench/node_modules ## Measure speed and size beside the peers [ONLY=rows,start,edit,paint,process,cases,size,scale,hour]
	$(if $(CHROMIUM),,cd bench && npx playwright-core install chromium)
	cd bench && npm run --silent build && CHROMIUM="$(CHROMIUM)" node dist/main.js $(ONLY)

lint-bench: bench/node_modules
	cd bench && npm run --silent lint
