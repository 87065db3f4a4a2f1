TIME ?= 10m

.PHONY: fuzz

fuzz: ## Run each fuzz target in turn [TIME=10m]
	set -e; grep -r --include='*_test.go' --exclude-dir=node_modules -o '^func Fuzz[A-Za-z]*' . | while IFS=': ' read -r file _ target; do \
	  go test "$$(dirname "$$file")" -run '^$$' -fuzz "^$$target\$$" -fuzztime $(TIME) -fuzzminimizetime 30x; \
	done
