.PHONY: site site-types test-site lint-site screenshot

site/node_modules: site/package-lock.json
	cd site && npm ci
	touch $@

site: engine site/node_modules ## Write the static site to site/dist
	cd site && npm run --silent build

site-types: ## Regenerate the site's TypeScript types from core/api
	go run ./site/apitypes > site/src/engine/api.ts

# The browser is the one that CHROMIUM names, else a Chromium on PATH, else Playwright's own.
CHROMIUM ?= $(shell command -v chromium || command -v chromium-browser || command -v google-chrome)
# The main paths also run in the Firefox that FIREFOX names, else in one on PATH, if there is one.
FIREFOX ?= $(shell command -v firefox-esr || command -v firefox)

test-site: build ## Test the built site in a browser
	$(if $(CHROMIUM),,cd site && npx playwright install chromium)
	cd site && CHROMIUM="$(CHROMIUM)" FIREFOX="$(FIREFOX)" npm run --silent test -- $(if $(FIREFOX),--project firefox)

lint-site: site/node_modules
	cd site && npm run --silent lint

screenshot: site ## Retake the README's picture
	cd site && CHROMIUM="$(CHROMIUM)" npx playwright test --project screenshot
