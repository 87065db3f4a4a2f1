.PHONY: worker test-worker

wasm/worker/node_modules: wasm/worker/package-lock.json
	cd wasm/worker && npm ci
	touch $@

worker: wasm/worker/node_modules ## Build the Cloudflare Worker, and try its deployment dry [TAGS=linksonly]
	go run github.com/syumai/workers/cmd/workers-assets-gen -mode go -o wasm/worker/build
	$(WASM_BUILD) -tags '$(TAGS)' -o wasm/worker/build/app.wasm ./wasm/worker
	cd wasm/worker && WRANGLER_SEND_METRICS=false WRANGLER_HIDE_BANNER=true npx wrangler deploy --dry-run --outdir build/bundle

test: test-worker

test-worker: worker ## Run the server's tests against the built Worker, under workerd
	node wasm/worker/under-workerd.mjs go test -count 1 -run TestHost ./internal/server
