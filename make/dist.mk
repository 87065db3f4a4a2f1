PREFIX ?= /usr/local
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64

.PHONY: install dist

install: build ## Install PREFIX/bin/tableplay, with the site inside [PREFIX=/usr/local]
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/tableplay "$(DESTDIR)$(PREFIX)/bin/tableplay"

dist: RELEASE = 1
dist: site ## Write an archive for each platform, and one of the static site, to dist/
	rm -rf dist
	mkdir dist
	set -e; for platform in $(PLATFORMS); do \
	  name=tableplay-$(VERSION)-$$platform; \
	  mkdir -p dist/stage/$$name; \
	  cp LICENSE README.md dist/stage/$$name; \
	  GOOS=$${platform%-*} GOARCH=$${platform#*-} $(GO_BUILD) -o dist/stage/$$name/ ./cmd/tableplay; \
	  case $$platform in \
	    windows-*) go run ./make/zip dist/stage > dist/$$name.zip ;; \
	    *) tar -czf dist/$$name.tar.gz -C dist/stage $$name ;; \
	  esac; \
	  rm -rf dist/stage; \
	done
	tar -czf dist/tableplay-$(VERSION)-site.tar.gz -C site/dist .
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) tableplay-* > SHA256SUMS
