VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
# Without cgo the binary is static, and starts a third sooner.
GO_BUILD = CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$(VERSION)"
# RELEASE=1 refuses to make an engine that cannot be shrunk.
WASM_BUILD = go run ./wasm/build $(if $(RELEASE),-release)

.DEFAULT_GOAL := help
.PHONY: help run build engine test test-go lint lint-go clean

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' Makefile make/*.mk | sed -E 's/:.*## /\t/' | expand -t 18

run: build ## Build everything, and serve the playground on localhost
	bin/tableplay serve

build: site ## Build bin/tableplay, with the site inside
	$(GO_BUILD) -o bin/tableplay ./cmd/tableplay

engine: ## Build the engine for the browser [ENGINE_FLAGS=-names, for a profiler]
	mkdir -p bin
	$(WASM_BUILD) $(ENGINE_FLAGS) -packs -o bin/engine.wasm ./wasm/browser
	install -m 644 "$$(go env GOROOT)/lib/wasm/wasm_exec.js" bin/wasm_exec.js

test: test-go test-site ## Run every test

test-go:
	go test ./...

lint: lint-go lint-site lint-bench ## Lint and type-check all code

GOLANGCI_LINT ?= $(or $(shell command -v golangci-lint),$(CURDIR)/bin/golangci-lint)

$(CURDIR)/bin/golangci-lint:
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.0

lint-go: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run ./...
	GOOS=js GOARCH=wasm $(GOLANGCI_LINT) run --build-tags packs ./wasm/browser ./wasm/worker ./internal/pack ./core/... ./grammar/... ./internal/link/...

clean: ## Remove what was built
	rm -rf bin dist site/dist

include $(wildcard make/*.mk)
